//! Decides all that one script will write, and refuses what cannot be done, before any pixel is made.

use texloom::lang::{Canvas, Diagnostic, Output, Size, closest};
use texloom::render::encode::preset::{Map, Material, Preset};
use texloom::render::encode::{self, Animation, Choices, Encoding, Format};
use texloom::render::{Binding, Plan, Target, excess};

use super::material::MaterialFile;
use super::naming::Naming;
use crate::cli::Failure;
use crate::cli::args::Render;
use crate::cli::destination::Destination;
use crate::cli::paths::{self, Claims, Names};
use crate::cli::script::Script;

const LEAST_FRAME_DIGITS: usize = 4;
/// The numbered files of one script.
const MOST_FILES: usize = 250_000;

/// One script, ready to render.
pub struct Task<'a> {
    pub script: &'a Script,
    pub plan: Plan,
    pub frames: u32,
    /// One for each of the plan's targets.
    pub pictures: Vec<Picture<'a>>,
    pub material: Option<MaterialFile>,
}

/// Where one output goes.
pub struct Picture<'a> {
    pub output: &'a Output,
    pub map: Option<Map>,
    pub encoding: Encoding,
    /// That of a frame, or of the whole sheet.
    pub size: Size,
    /// One, or one for each frame.
    pub files: Vec<Destination>,
}

pub struct Planner<'a> {
    pub options: &'a Render,
    pub naming: &'a Naming<'a>,
    pub claims: Claims,
}

impl Task<'_> {
    pub fn destinations(&self) -> impl Iterator<Item = &Destination> {
        let pictures = self.pictures.iter().flat_map(|picture| &picture.files);
        pictures.chain(self.material.iter().map(|material| &material.destination))
    }
}

impl Planner<'_> {
    /// `material` is what a preset has made of the script.
    pub fn plan<'a>(&mut self, script: &'a Script, material: Option<Material>) -> Result<Task<'a>, Failure> {
        let (program, frames) = (&script.program, self.frames(script)?);
        let maps = material.as_ref().map_or(vec![None; program.outputs.len()], |material| material.maps.clone());
        let chosen = choose(script, &maps, &self.options.only)?;
        let picture = |&index: &usize| self.picture(script, &program.outputs[index], maps[index], frames, chosen.len());
        let pictures = chosen.iter().map(picture);
        let pictures = pictures.collect::<Result<Vec<_>, _>>()?;
        let target = |(&output, picture): (_, &Picture)| Target { output, depth: picture.encoding.depth() };
        let targets: Vec<Target> = chosen.iter().zip(&pictures).map(target).collect();
        let plan = Plan::new(program, Canvas { frames, ..script.canvas }, &targets, Binding::Parameters);
        script.report(plan.diagnostics())?;
        script.report(excess(program, &plan, &targets, frames, self.options.max_work.into()).as_slice())?;
        for (picture, &layout) in pictures.iter().zip(plan.layouts()) {
            picture.encoding.check(picture.size, layout).map_err(|reason| picture.files[0].fault(reason))?;
        }
        let material =
            material.map(|material| MaterialFile::plan(self, script, material, &pictures)).transpose()?.flatten();
        let task = Task { script, plan, frames, pictures, material };
        script.report(&self.warnings(&task))?;
        Ok(task)
    }

    /// A sheet is filled unless the command line says otherwise.
    fn frames(&self, script: &Script) -> Result<u32, Failure> {
        let cells = self.options.sheet.map(|sheet| sheet.cells());
        match (self.options.frames.or(cells).or(script.program.defaults.frames).unwrap_or(1), cells) {
            (frames, Some(cells)) if frames > cells => {
                Err(Failure::Usage(format!("{frames} frames do not fit in a sheet of {cells} cells")))
            }
            (frames, _) => Ok(frames),
        }
    }

    fn picture<'a>(
        &mut self,
        script: &Script,
        output: &'a Output,
        map: Option<Map>,
        frames: u32,
        outputs: usize,
    ) -> Result<Picture<'a>, Failure> {
        let pattern = self.naming.picture(map, script.program.outputs.len() > 1, frames);
        let (purpose, digits) = (format!("`{}` of `{}`", output.name, script.stem), (frames - 1).to_string().len());
        let mut claim = |frame: u32| {
            let frame = &format!("{frame:00$}", digits.max(LEAST_FRAME_DIGITS));
            self.claims
                .claim(&paths::expand(&pattern, Names { script: &script.stem, name: &output.name, frame })?, &purpose)
        };
        let mut files = vec![claim(0)?];
        let (format, sheet) = (self.naming.format(&files[0])?, self.options.sheet);
        let is_numbered = pattern.to_string_lossy().contains("{frame}") || (files[0].is_null() && !format.animates());
        let mut encoding = encoding(self.options, format, script, output);
        let mut size = script.canvas.size;
        if let Some(sheet) = sheet {
            let too_large = |reason| {
                files[0].fault(format!("{reason}, and each frame of this sheet is {size}; use a smaller `--size`"))
            };
            (size, encoding.tile) = (sheet.size(size).map_err(too_large)?, Default::default());
        } else if is_numbered && outputs * frames as usize > MOST_FILES {
            let label = format!("{outputs} outputs in {frames} frames; the limit is {MOST_FILES} files");
            let error = Diagnostic::error(output.span, "this render would write too many files").label(label);
            script.report(&[error.help("use fewer `--frames`, or pick outputs with `--only`")])?;
        } else if is_numbered {
            (1..frames).try_for_each(|frame| claim(frame).map(|file| files.push(file)))?;
        } else if frames > 1 {
            encoding.animation = Some(Animation { frames, duration: script.canvas.duration });
        }
        Ok(Picture { output, map, encoding, size, files })
    }

    fn warnings(&self, task: &Task) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for (Picture { output, map, encoding, files, .. }, &layout) in task.pictures.iter().zip(task.plan.layouts()) {
            let mut caveats = encoding.caveats(layout);
            if (self.naming.preset, *map, encoding.format, encoding.bits)
                == (Some(Preset::Godot), Some(Map::Height), Format::Png, 16)
            {
                caveats
                    .push("Godot reads 8 bits of a PNG; with a folder or a .tres for `-o`, this becomes .exr".into());
            }
            warnings.extend(encode::losses(output, files[0].shown.display(), caveats));
        }
        let outputs: Vec<&Output> = task.pictures.iter().map(|picture| picture.output).collect();
        warnings.extend(encode::standstill(&task.script.program, &outputs, task.frames));
        warnings
    }
}

fn encoding(options: &Render, format: Format, script: &Script, output: &Output) -> Encoding {
    let Render { depth: bits, quality, compression, mips, .. } = *options;
    Encoding::for_output(format, &script.program, output).with(Choices { bits, quality, compression, mips })
}

/// The outputs that `--only` leaves. A preset's map goes by its own name or that of anything in it, and is made whole.
fn choose(script: &Script, maps: &[Option<Map>], only: &[String]) -> Result<Vec<usize>, Failure> {
    let names = |index: usize| {
        let sources = maps[index].map_or(&[][..], Map::sources);
        [script.program.outputs[index].name.as_str()].into_iter().chain(sources.iter().copied())
    };
    let all = || (0..maps.len()).flat_map(names);
    if let Some(unknown) = only.iter().find(|wanted| all().all(|name| name != *wanted)) {
        let own: Vec<&str> = script.program.outputs.iter().map(|output| output.name.as_str()).collect();
        let hint = closest(unknown, all())
            .map_or(format!("it has {}", own.join(", ")), |name| format!("did you mean `{name}`?"));
        return Err(Failure::Fault(format!("`{}` has no output `{unknown}`; {hint}", script.stem)));
    }
    Ok((0..maps.len())
        .filter(|&index| only.is_empty() || names(index).any(|name| only.iter().any(|only| only == name)))
        .collect())
}
