//! The library reference: runs every example, and generates `docs/reference/`.

use std::sync::Arc;

use libtest_mimic::{Failed, Trial};
use texloom::lang::reference::{self, Entry, Example, Section};
use texloom::lang::{NoModules, Options, Source, compile};
use texloom::render::{Binding, Cpu, Depth, Device};

use crate::engines::{self, Engine};
use crate::picture::{self, Picture};
use crate::stored;

const FOLDER: &str = "docs/reference";
const HEADER: &str = "<!-- Generated from the doc comments in std/ by `UPDATE=1 cargo test --test pictures`. -->\n";
const SIDE: u64 = 112;

pub fn trials(engines: &[Engine]) -> Vec<Trial> {
    let sections = Arc::new(reference::sections());
    let mut trials = Vec::new();
    let mut pictures = Vec::new();
    for entry in sections.iter().flat_map(|section| &section.entries) {
        let (name, range) = (entry.name, entry.range);
        let complete = !entry.description.is_empty() && !range.is_empty();
        let used = entry.examples.iter().any(|example| example.script.contains(name));
        trials.push(Trial::test(format!("reference/{name}"), move || {
            (complete && used).then_some(()).ok_or("it needs a description, a range and an example that uses it".into())
        }));
        for (index, &Example { script, is_picture }) in entry.examples.iter().enumerate() {
            let stem = picture_stem(entry, index);
            let title = format!("reference/{stem}");
            trials.extend(engines.iter().map(|engine| {
                engine.trial(&title, move |device| {
                    if is_picture {
                        picture::engines_agree(script, SIDE, device)
                    } else {
                        has_its_value(script, device)
                    }
                })
            }));
            let file = format!("{FOLDER}/pictures/{stem}.png");
            trials.push(Trial::test(title, move || {
                is_in_range(script, range)?;
                if is_picture {
                    stored::picture(&file, &Picture::clean(&picture::program(script)?, SIDE)?)
                } else {
                    Ok(())
                }
            }));
            pictures.extend(is_picture.then_some(stem));
        }
    }
    trials.push(Trial::test("reference/pages", move || {
        sections
            .iter()
            .try_for_each(|section| stored::text(&format!("{FOLDER}/{}.md", page_stem(section)), &page(section)))?;
        stored::text(&format!("{FOLDER}/README.md"), &index(&sections))?;
        stored::no_others(FOLDER, ".md", &sections.iter().map(page_stem).chain(["README".into()]).collect::<Vec<_>>())?;
        stored::no_others(&format!("{FOLDER}/pictures"), ".png", &pictures)
    }));
    trials
}

/// With its literals as uniforms, so that the engine does the arithmetic.
fn has_its_value(script: &str, device: &Device) -> Result<(), Failed> {
    let options = Options { opaque_literals: true, ..Options::default() };
    let mut program =
        compile(Source::new("example", script), &mut NoModules, &options).program.ok_or("it does not compile")?;
    engines::split_uints(&mut program);
    let canvas = picture::canvas(1);
    let (pictures, _) = engines::render(device, &engines::plan(&program, canvas, Depth::F32, Binding::Canvas))?;
    let folded = program.sample(&canvas, [0.5; 2]).outputs.concat();
    // A true bool has every bit set.
    let folded: Vec<f32> =
        folded.into_iter().map(|bits| if bits == u32::MAX { 1.0 } else { f32::from_bits(bits) }).collect();
    let found = pictures.concat().concat();
    // `sine_hash` is documented as differing between devices, so only its range can be held to.
    let tolerance = if script.contains("sine_hash") { 1.0 } else { 1e-4 };
    let agree =
        found.iter().zip(&folded).all(|(found, folded)| (found - folded).abs() <= tolerance * folded.abs().max(1.0));
    agree.then_some(()).ok_or(format!("the engine gives {found:?}, and the folder {folded:?}").into())
}

fn is_in_range(script: &str, range: &str) -> Result<(), Failed> {
    let program = picture::program(script)?;
    let numbers = range
        .split_once("..")
        .and_then(|(low, high)| Some(low.parse::<f32>().ok()? - 1e-4..=high.parse::<f32>().ok()? + 1e-4));
    let plan = engines::plan(&program, picture::canvas(SIDE), Depth::F32, Binding::Parameters);
    let values = engines::render(&Device::Cpu(Cpu::default()), &plan)?.0.concat().concat();
    let allowed = numbers.unwrap_or(f32::MIN..=f32::MAX);
    values
        .iter()
        .find(|value| !allowed.contains(value))
        .map_or(Ok(()), |value| Err(format!("{value} is not in {range}").into()))
}

fn picture_stem(entry: &Entry, index: usize) -> String {
    format!("{}-{}", entry.name, index + 1)
}

fn page_stem(section: &Section) -> String {
    section.title.to_lowercase().replace(' ', "-")
}

fn index(sections: &[Section]) -> String {
    let mut page = format!(
        "{HEADER}# The library\n\n\
         `texloom doc NAME` shows the same in a terminal. A generator takes its coordinates `q` first, and a function\n\
         that changes a field or a colour takes that first, so it works with `|>`. `seed` comes last. In a signature,\n\
         `vec` is a float or any vector. The CSS colour names are predefined too.\n\n| Section | Names |\n|---|---|\n"
    );
    for section in sections {
        let stem = page_stem(section);
        let link = |entry: &Entry| format!("[`{}`]({stem}.md#{})", entry.name, entry.name.to_lowercase());
        page += &format!(
            "| [{}]({stem}.md) | {} |\n",
            section.title,
            section.entries.iter().map(link).collect::<Vec<_>>().join(" ")
        );
    }
    page
}

fn page(section: &Section) -> String {
    let mut page = format!("{HEADER}# {}\n", section.title);
    page.extend(section.introduction.iter().map(|paragraph| format!("\n{paragraph}\n")));
    for entry in &section.entries {
        page += &format!(
            "\n## {}\n\n```\n{}\n```\n\n{}\n\nRange: {}\n\n| Example | Gives |\n|---|---|\n",
            entry.name,
            entry.signature(),
            entry.description,
            entry.range
        );
        for (index, example) in entry.examples.iter().enumerate() {
            let result = example
                .value()
                .map_or(format!("![](pictures/{}.png)", picture_stem(entry, index)), |value| format!("`{value}`"));
            page += &format!("| `{}` | {result} |\n", example.script.replace('|', "\\|"));
        }
    }
    page
}
