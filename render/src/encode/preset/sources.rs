//! Finds a material's outputs by name, and speaks up about the rest.

use texloom_lang::{Diagnostic, Output, Type, closest};

const NAMES: [&str; 8] = ["albedo", "normal", "roughness", "metallic", "ao", "height", "emission", "opacity"];

/// What other tools call them, without case or underscores.
const SYNONYMS: [(&str, &[&str]); 7] = [
    ("albedo", &["basecolor", "basecolour", "basemap", "color", "colour", "diffuse"]),
    ("normal", &["nrm", "nor"]),
    ("metallic", &["metalness"]),
    ("ao", &["occlusion", "ambientocclusion"]),
    ("height", &["displacement", "bump", "depth"]),
    ("emission", &["emissive", "glow"]),
    ("opacity", &["alpha"]),
];

/// The outputs that presets know, each of a fitting type.
pub struct Sources(Vec<Output>);

impl Sources {
    /// Parts them from the others.
    pub fn sort(outputs: Vec<Output>) -> (Sources, Vec<Output>, Vec<Diagnostic>) {
        let (mut known, others): (Vec<_>, Vec<_>) =
            outputs.into_iter().partition(|output| NAMES.contains(&&*output.name));
        let absent: Vec<&str> =
            NAMES.into_iter().filter(|name| known.iter().all(|output| output.name != *name)).collect();
        let mut diagnostics: Vec<Diagnostic> = known.iter().filter_map(misfit).collect();
        diagnostics.extend(others.iter().map(|output| unknown(output, &absent)));
        known.retain(|output| misfit(output).is_none());
        (Sources(known), others, diagnostics)
    }

    pub fn get(&self, name: &str) -> Option<&Output> {
        self.0.iter().find(|output| output.name == name)
    }
}

fn misfit(output: &Output) -> Option<Diagnostic> {
    let Output { name, ty, .. } = output;
    let (wanted, help) = match (name.as_str(), output.channels.len()) {
        ("albedo" | "emission", 1 | 3 | 4) => return None,
        ("albedo" | "emission", _) => ("a color", "give a color, as from `ramp` or `rgb`"),
        ("normal", 3) => return None,
        ("normal", _) => ("a vec3", "`normal_map(height)` gives one"),
        (_, 1) => return None,
        _ => ("one number", "take one channel, as in `.r` or `luminance(c)`"),
    };
    let error = Diagnostic::error(output.span, format!("a preset needs `{name}` to be {wanted}"));
    Some(error.label(format!("this is a {ty}")).help(help))
}

/// It is still written, unless there is no material at all.
fn unknown(output: &Output, absent: &[&str]) -> Diagnostic {
    let (name, plain) = (&output.name, output.name.to_lowercase().replace('_', ""));
    let message = format!("the preset has no place for `{name}`");
    let is_alone = absent.len() == NAMES.len();
    let diagnostic = if is_alone {
        Diagnostic::error(output.span, message).label("and the script has no output that it knows")
    } else {
        Diagnostic::warning(output.span, message).label("it gets a file of its own, outside the material")
    };
    let synonym = SYNONYMS.iter().find(|(name, others)| absent.contains(name) && others.contains(&&*plain));
    let help = match synonym.map(|synonym| synonym.0).or_else(|| closest(name, absent.iter().copied())) {
        Some(meant) => Some(format!("did you mean `{meant}`?")),
        None if plain.starts_with("gloss") || plain == "smoothness" => {
            Some(format!("write `out roughness = 1 - {name}`"))
        }
        None => (is_alone && output.ty == Type::Color).then(|| "write `out albedo = ...`".into()),
    };
    Diagnostic { help, ..diagnostic.note(format!("presets know {}", NAMES.join(", "))) }
}
