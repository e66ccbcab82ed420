//! Makes an engine's maps out of a material's outputs, as nodes of the graph.

use texloom_lang::graph::{Graph, Id, Input, Op};
use texloom_lang::{Output, Program, Type};

use super::sources::Sources;
use super::{Map, Preset};

/// What a material without such an output has, as for `lit`. The grey is sRGB.
pub const PLAIN_ROUGHNESS: f32 = 0.5;
const PLAIN_GREY: f32 = 0.8;

/// `None` if the script has nothing that goes into it.
pub fn map(preset: Preset, map: Map, sources: &Sources, graph: &mut Graph) -> Option<Output> {
    let first = map.sources().iter().find_map(|name| sources.get(name))?;
    let named =
        |ty, channels, encoded| Output { name: preset.name_of(map).into(), ty, channels, encoded, ..first.clone() };
    let data = |ty, channels: Vec<Id>| named(ty, channels.clone(), channels);
    let [zero, one] = [0.0, 1.0].map(|number| graph.float(number));
    let number = |graph: &mut Graph, name, plain| match sources.get(name) {
        Some(output) => graph.to_float(output.channels[0]),
        None => graph.float(plain),
    };
    Some(match map {
        Map::Albedo => {
            let opacity = number(graph, "opacity", 1.0);
            let [channels, encoded] = color(graph, sources.get("albedo")).map(|mut color| {
                color[3] = graph.op(Op::Mul, &[color[3], opacity]);
                color
            });
            named(Type::Color, channels, encoded)
        }
        Map::Emission => {
            let [channels, encoded] = color(graph, Some(first));
            named(Type::Color, channels, encoded)
        }
        Map::Normal if preset == Preset::Unreal => {
            let green_down = graph.op(Op::Sub, &[one, first.channels[1]]);
            data(first.ty, vec![first.channels[0], green_down, first.channels[2]])
        }
        Map::Normal | Map::Height => data(first.ty, first.channels.clone()),
        Map::Packed => {
            let plain = [("ao", 1.0), ("roughness", PLAIN_ROUGHNESS), ("metallic", 0.0)];
            let [ao, roughness, metallic] = plain.map(|(name, plain)| number(graph, name, plain));
            match preset {
                // Blue is HDRP's detail mask.
                Preset::Unity => data(Type::Vec(4), vec![metallic, ao, zero, graph.op(Op::Sub, &[one, roughness])]),
                _ => data(Type::Vec(3), vec![ao, roughness, metallic]),
            }
        }
    })
}

/// RGBA, linear and encoded. Plain numbers are taken as sRGB, so that they look as they do without a preset.
fn color(graph: &mut Graph, output: Option<&Output>) -> [Vec<Id>; 2] {
    let mut encoded = match output {
        Some(color) if color.ty == Type::Color => return [color.channels.clone(), color.encoded.clone()],
        Some(numbers) => numbers.channels.iter().map(|&id| graph.to_float(id)).collect(),
        None => vec![graph.float(PLAIN_GREY)],
    };
    encoded.resize(encoded.len().max(3), encoded[0]);
    encoded.resize(4, graph.float(1.0));
    let mut linear = encoded.clone();
    linear[..3].iter_mut().for_each(|channel| *channel = from_srgb(graph, *channel));
    [linear, encoded]
}

fn from_srgb(graph: &mut Graph, encoded: Id) -> Id {
    let mut with = |op, id, number: f32| {
        let number = graph.float(number);
        graph.op(op, &[id, number])
    };
    let curve = [(Op::Add, 0.055), (Op::Div, 1.055), (Op::Pow, 2.4)];
    let bright = curve.into_iter().fold(encoded, |id, (op, number)| with(op, id, number));
    let (is_dark, dark) = (with(Op::LessEqual, encoded, 0.04045), with(Op::Div, encoded, 12.92));
    graph.op(Op::Select, &[is_dark, dark, bright])
}

/// Whether a colour's alpha is always 1, with the parameters as they are.
pub fn is_opaque(program: &Program, color: &Output) -> bool {
    let (graph, alpha) = program.graph.bind(&color.channels[3..], |input| match input {
        Input::Param(slot) => Some(program.slots[slot as usize]),
        _ => None,
    });
    graph.as_float(alpha[0]) == Some(1.0)
}
