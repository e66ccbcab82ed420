//! Applies the page's settings to one version of the script, compiling it again only if they shape it.

use std::sync::{Arc, Mutex};

use texloom::FileLoader;
use texloom::lang::graph::{Input, Kind};
use texloom::lang::{self, Canvas, NoModules, Options, Param, Program, Region, Size, Source, Sources, Tile, Wrap};

use super::lock;
use super::protocol::{self, Message, Outline, Refusal, Settings};
use crate::cli::args::Scripts;

type Setting = (String, String);

/// A text that compiled.
pub struct Version {
    pub source: Source,
    /// The options that it was read with.
    pub scripts: Scripts,
    plain: Arc<Build>,
    reshaped: Mutex<Reshaped>,
}

/// One compilation. Scenes that share it differ only in values, and so share their shaders.
pub struct Build {
    pub program: Program,
    pub sources: Sources,
    pub warnings: Vec<Message>,
}

struct Reshaped {
    loader: FileLoader,
    last: Option<(Vec<Setting>, Arc<Build>)>,
}

/// All that a picture depends on.
pub struct Scene {
    pub build: Arc<Build>,
    /// The build's, with the values set.
    pub program: Program,
    pub canvas: Canvas,
}

impl Version {
    pub fn new(source: Source, scripts: Scripts, loader: FileLoader, plain: Build) -> Version {
        Version { source, scripts, plain: Arc::new(plain), reshaped: Mutex::new(Reshaped { loader, last: None }) }
    }

    /// For the next version, which will likely read the same images.
    pub fn next_loader(&self) -> FileLoader {
        lock(&self.reshaped).loader.successor()
    }

    /// How it repeats unless the page says otherwise.
    pub fn wrap(&self) -> Wrap {
        self.plain.program.wrap
    }

    pub fn outline(&self, number: u64) -> Outline {
        let (program, scripts) = (&self.plain.program, &self.scripts);
        let canvas = scripts.canvas(&program.defaults);
        let nodes = program.graph.reachable(&program.channels(), |_| true);
        let reads = |input: Input| nodes.iter().any(|&id| program.graph[id].kind == Kind::Input(input));
        let has_duration = scripts.duration.or(program.defaults.duration).is_some() || canvas.frames > 1;
        let output =
            |output: &lang::Output| protocol::Output { name: output.name.clone(), r#type: output.ty.to_string() };
        Outline {
            version: number,
            outputs: program.outputs.iter().map(output).collect(),
            params: protocol::Param::all(program),
            set: scripts.settings.clone(),
            size: [canvas.size.width(), canvas.size.height()],
            region: canvas.region.map(protocol::corners),
            seed: canvas.seed,
            time: canvas.time,
            duration: canvas.duration,
            motion: match (reads(Input::Time), reads(Input::Phase)) {
                (false, false) => "still",
                (true, _) if !has_duration => "endless",
                _ => "periodic",
            },
            tile: axes(program.wrap.tile),
            looped: program.wrap.looped,
        }
    }

    pub fn scene(&self, settings: &Settings) -> Result<Scene, Refusal> {
        let own = self.wrap();
        let tile = settings.tile.as_deref().map(str::parse).transpose().map_err(String::from)?;
        let wrap = Wrap { tile: tile.unwrap_or(own.tile), looped: settings.looped.unwrap_or(own.looped) };
        let is_fixed = |(name, _): &Setting| find(&self.plain.program, name).is_none_or(|param| param.fixed);
        let (shaping, values): (Vec<Setting>, Vec<Setting>) = settings.set.iter().cloned().partition(is_fixed);

        let by_values =
            self.build(shaping, wrap).ok().and_then(|build| Some((with_values(&build.program, &values)?, build)));
        let (program, build) = match by_values {
            Some(found) => found,
            // The compiler has the last word, and the best messages.
            None => self.build(settings.set.clone(), wrap).map(|build| (build.program.clone(), build))?,
        };

        let mut canvas = Canvas { frames: 1, ..self.scripts.canvas(&program.defaults) };
        if let Some([width, height]) = settings.size {
            canvas.size = Size::new(width, height)?;
        }
        if let Some([x0, y0, x1, y1]) = settings.region {
            canvas.region = Some(Region::new([x0, y0], [x1, y1])?);
        }
        canvas.seed = settings.seed.unwrap_or(canvas.seed);
        canvas.time = settings.time.unwrap_or(canvas.time);
        if !canvas.time.is_finite() {
            return Err(Refusal::Invalid("the time must be a finite number".into()));
        }
        Ok(Scene { build, program, canvas })
    }

    fn build(&self, settings: Vec<Setting>, wrap: Wrap) -> Result<Arc<Build>, Refusal> {
        if settings.is_empty() && wrap == self.wrap() {
            return Ok(self.plain.clone());
        }
        let mut reshaped = lock(&self.reshaped);
        if let Some((_, build)) =
            reshaped.last.as_ref().filter(|last| last.0 == settings && last.1.program.wrap == wrap)
        {
            return Ok(build.clone());
        }
        let options = Options { settings, tile: Some(wrap.tile), looped: Some(wrap.looped), ..Options::default() };
        let lang::Compiled { sources, diagnostics, program } =
            lang::compile(self.source.clone(), &mut reshaped.loader, &options);
        let messages = Message::all(&sources, &diagnostics);
        let Some(program) = program else { return Err(Refusal::Faults(messages)) };
        let build = Arc::new(Build { program, sources, warnings: messages });
        reshaped.last = Some((options.settings, build.clone()));
        Ok(build)
    }
}

impl Scene {
    pub fn output(&self, name: &str) -> Result<usize, String> {
        let found = self.program.outputs.iter().position(|output| output.name == name);
        found.ok_or_else(|| format!("the script has no output `{name}`"))
    }
}

/// A tiling as `--tile` takes it.
pub fn axes(tile: Tile) -> &'static str {
    match (tile.x, tile.y) {
        (true, true) => "xy",
        (true, false) => "x",
        (false, true) => "y",
        (false, false) => "false",
    }
}

fn find<'a>(program: &'a Program, name: &str) -> Option<&'a Param> {
    program.params.iter().find(|param| param.name == name)
}

/// Nothing if a value is invalid or changes what the compiler would say, or its parameter is fixed in this build.
fn with_values(program: &Program, values: &[Setting]) -> Option<Program> {
    let mut changed = program.clone();
    if values.is_empty() {
        return Some(changed);
    }
    // A script of these parameters alone reads each value to the very bits that `--set` gives.
    let params = values.iter().map(|(name, _)| find(program, name).filter(|param| !param.fixed));
    let declare = |param: &Param| format!("param {} = {}\n", param.name, param.ty.format(param.bits(&program.slots)));
    let text: String = params.map(|param| param.map(declare)).collect::<Option<_>>()?;
    let options = Options { settings: values.to_vec(), ..Options::default() };
    let read = lang::compile(Source::new("", text), &mut NoModules, &options).program?;
    for param in &read.params {
        find(program, &param.name)?.write(&protocol::components(param, &read), &mut changed.slots).ok()?;
    }
    program.verdicts.stand(&changed.slots).then_some(changed)
}
