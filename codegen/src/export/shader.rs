//! What every target shares: the uniforms, and the script as one function.

use rustc_hash::{FxHashMap, FxHashSet};
use texloom_lang::graph::{Graph, Id, Input, Kind, Ty};
use texloom_lang::{Canvas, Outline, Output, Position, Program, Signature, Type};

use super::bind::bind;
use super::samplers::{self, Sampler};
use super::uniforms::{Home, Role, Uniform, shape_of};
use super::{Options, Target, glsl, godot, wgsl};
use crate::print::{Dialect, Place, Printer, Shape, Text};

pub struct Shader<'a> {
    pub target: Target,
    pub canvas: &'a Canvas,
    pub outline: &'a Outline,
    pub printer: Printer,
    pub uniforms: Vec<Uniform>,
    /// The parameters of an exported function, after its position.
    pub arguments: Vec<Uniform>,
    pub samplers: Vec<Sampler<'a>>,
    pub outputs: Vec<&'a Output>,
    /// Where each input is found.
    pub places: FxHashMap<Input, Place>,
    graph: Graph,
    channels: Vec<Vec<Id>>,
    inputs: FxHashSet<Input>,
    /// Whether the uniforms are the members of one buffer, as in a whole WGSL module.
    has_buffer: bool,
}

/// The script's function, once it is printed.
pub struct Entry {
    pub name: String,
    pub returns: String,
    /// The member that holds each output, if it returns a struct.
    pub members: Vec<String>,
}

/// The parameters and first lines of the script's function.
#[derive(Default)]
pub struct Head {
    pub params: Vec<String>,
    pub lines: String,
}

impl<'a> Shader<'a> {
    pub fn new(
        program: &'a Program,
        outline: &'a Outline,
        canvas: &'a Canvas,
        options: &Options,
        chosen: &[usize],
    ) -> Self {
        let (target, function) = (options.target, outline.function.as_ref());
        let has_buffer = target.dialect() == Dialect::Wgsl && function.is_none();
        let opaque = target.outlining(function.map(|function| &*function.name)).opaque_colors;
        let arguments = function.iter().flat_map(|function| &function.arguments).map(|argument| &argument.param);

        let roots: Vec<Id> = chosen.iter().flat_map(|&index| outline.outputs[index].clone()).collect();
        let (graph, roots) = bind(program, outline, canvas, &roots, has_buffer);
        let input = |id: Id| if let Kind::Input(input) = graph[id].kind { Some(input) } else { None };
        let inputs: FxHashSet<Input> = graph.reachable(&roots, |_| true).into_iter().filter_map(input).collect();

        let is_read = |uniform: &Uniform| uniform.inputs.iter().any(|input| inputs.contains(input));
        let is_whole = function.is_none() || target == Target::Three;
        let is_needed = |uniform: &Uniform| match uniform.role {
            _ if has_buffer || is_read(uniform) => true,
            Role::Resolution => is_whole,
            Role::Time => target == Target::Three,
            Role::Param => function.is_none(),
            Role::Phase | Role::Seed => false,
        };
        let params =
            program.params.iter().filter(|param| !param.fixed).map(|param| Uniform::of(param, program, opaque));
        let uniforms = Uniform::built_in(program, canvas).into_iter().chain(params).filter(is_needed).collect();
        let arguments =
            arguments.filter(|param| !param.fixed).map(|param| Uniform::of(param, program, false)).collect();

        let outputs: Vec<&Output> = chosen.iter().map(|&index| &program.outputs[index]).collect();
        let mut roots = roots.into_iter();
        let channels = outputs.iter().map(|output| roots.by_ref().take(output.channels.len()).collect()).collect();
        let (printer, places) = (Printer::new(target.dialect(), &options.prefix), FxHashMap::default());
        Shader {
            target,
            canvas,
            outline,
            printer,
            uniforms,
            arguments,
            samplers: Vec::new(),
            outputs,
            places,
            graph,
            channels,
            inputs,
            has_buffer,
        }
    }

    pub fn reads(&self, inputs: &[Input]) -> bool {
        inputs.iter().any(|input| self.inputs.contains(input))
    }

    /// Whether an output is a colour or a `vec4` whose last component is not always 1.
    pub fn is_translucent(&self, output: usize) -> bool {
        self.channels[output].get(3).is_some_and(|&alpha| self.graph.as_float(alpha) != Some(1.0))
    }

    pub fn place(&mut self, inputs: &[Input], code: &str, shape: Shape) {
        self.places.extend(inputs.iter().copied().zip(Place::all(code, shape)));
    }

    /// Gives each uniform a global name, and returns the declarations of those that the host does not keep.
    pub fn declare(&mut self, home: impl Fn(&Self, &Uniform) -> Home) -> String {
        let mut declarations = String::new();
        for index in 0..self.uniforms.len() {
            self.uniforms[index].name = self.printer.names.global(&self.uniforms[index].name);
            let uniform = &self.uniforms[index];
            let code = match home(self, uniform) {
                Home::Host(code) => code,
                Home::Declared(line) => {
                    declarations += &line;
                    uniform.name.clone()
                }
            };
            self.place(&uniform.inputs.clone(), &code, uniform.shape);
        }
        declarations += &samplers::declare(self);
        if declarations.is_empty() { declarations } else { declarations + "\n" }
    }

    /// Adds a parameter to the function that is being printed.
    pub fn parameter(&mut self, head: &mut Head, wanted: &str, inputs: &[Input], shape: Shape) -> String {
        let name = self.printer.names.local(wanted);
        head.params.push(self.printer.dialect.typed(&name, self.printer.type_name(shape)));
        self.place(inputs, &name, shape);
        name
    }

    /// Adds a first line to it.
    pub fn local(&mut self, head: &mut Head, wanted: &str, inputs: &[Input], shape: Shape, value: &str) {
        let name = self.printer.names.local(wanted);
        head.lines += &self.printer.dialect.binding(&name, self.printer.type_name(shape), value);
        self.place(inputs, &name, shape);
    }

    /// The name of a function from `p` to the distance in `p` between pixels, along each of its axes.
    pub fn pixel_size(&mut self) -> String {
        let [x, y] = self.derivatives("p");
        let lines = format!("return sqrt({x} * {x} + {y} * {y});");
        self.printer.utility("pixel_size", &[("p", Shape::floats(2))], Shape::floats(2), &lines)
    }

    fn derivatives(&self, of: &str) -> [String; 2] {
        self.printer.dialect.word(["dpdx", "dpdy"], ["dFdx", "dFdy"]).map(|derivative| format!("{derivative}({of})"))
    }

    /// The name of a function that converts three components to sRGB, or from it.
    pub fn transfer(&mut self, to_srgb: bool) -> String {
        let (body, name) =
            if to_srgb { (&self.outline.to_srgb, "to_srgb") } else { (&self.outline.from_srgb, "from_srgb") };
        let scalar = self.printer.function(body);
        self.printer.componentwise(&scalar.name, name, Shape::floats(3), 1)
    }

    /// Prints the script as a function of `p` and the size of a pixel, or the exported function as it was declared.
    pub fn entry(&mut self, wanted: &str) -> Entry {
        let name = self.printer.names.global(wanted);
        let outer = self.printer.names.open(true);
        let mut head = Head::default();
        match &self.outline.function {
            Some(signature) => self.signature(&mut head, signature),
            None => {
                self.parameter(&mut head, "p", POSITION, Shape::floats(2));
                self.parameter(&mut head, "pixel", PIXEL, Shape::floats(2));
            }
        }
        if self.target == Target::Godot {
            godot::linear_colors(self, &mut head);
        }
        let place = |kind: &Kind| match kind {
            Kind::Input(input) => self.places[input].clone(),
            other => unreachable!("a finished graph holds no {other:?}"),
        };
        let (lines, mut values) = self.printer.block(&self.graph, &self.channels, &place);

        let has_buffer = self.has_buffer;
        let mut members: Vec<_> =
            self.outputs.iter().map(|output| (output.name.clone(), shape_of(output.ty))).collect();
        for ((_, shape), value) in
            members.iter_mut().zip(&mut values).filter(|(it, _)| has_buffer && it.1.ty == Ty::Bool)
        {
            (shape.ty, *value) = (Ty::Uint, Text::call("u32", &[value]));
        }
        let gives_record = self.outline.function.as_ref().is_some_and(|function| function.gives_record);
        let (returns, members, value) = match &values[..] {
            [value] if !has_buffer && !gives_record => {
                (self.printer.type_name(members[0].1).into(), Vec::new(), value.clone())
            }
            _ => {
                let wanted = if gives_record { format!("{wanted}_result") } else { "outputs".into() };
                let (ty, members) = self.printer.structure(&wanted, &members);
                let value = Text::structure(&ty, &values);
                (ty, members, value)
            }
        };
        self.printer.names.close(outer);
        let lines = format!("{}{lines}return {};", head.lines, value.code);
        self.printer.functions += &self.printer.dialect.function(&name, &head.params, &returns, &lines);
        Entry { name, returns, members }
    }

    fn signature(&mut self, head: &mut Head, signature: &Signature) {
        let (plane, solid) = (Shape::floats(2), Shape::floats(3));
        let mut position = None;
        match &signature.position {
            Position::Plane(name) => position = Some(self.parameter(head, name, POSITION, plane)),
            Position::Solid { name, slots } => {
                let slots: Vec<Input> = slots.clone().map(Input::Param).collect();
                let name = self.parameter(head, name, &slots[..3], solid);
                for ((wanted, inputs), value) in
                    ["along", "across"].iter().zip(slots[3..].chunks(3)).zip(self.derivatives(&name))
                {
                    if self.reads(inputs) {
                        self.local(head, wanted, inputs, solid, &value);
                    }
                }
            }
            Position::Implicit if self.takes_p() => position = Some(self.parameter(head, "p", POSITION, plane)),
            Position::Implicit => {}
        }
        for index in 0..self.arguments.len() {
            let Uniform { name, inputs, shape, .. } = &self.arguments[index];
            self.parameter(head, &name.clone(), &inputs.clone(), *shape);
        }
        if let Some(position) = position.filter(|_| self.reads(PIXEL)) {
            let pixel_size = self.pixel_size();
            self.local(head, "pixel", PIXEL, plane, &format!("{pixel_size}({position})"));
        }
    }

    /// Whether a function that has no parameter for its position is given one.
    pub fn takes_p(&self) -> bool {
        self.reads(POSITION) || self.reads(PIXEL)
    }

    /// `p`, from a position that spans 0..1 over the picture.
    pub fn position(&self, uv: &str) -> String {
        let vector = |xy: [f64; 2]| self.printer.dialect.value(Shape::floats(2), &xy.map(|x| (x as f32).to_bits()));
        let size = &self.places[&Input::Width].code;
        match self.canvas.region {
            Some(region) => format!("mix({}, {}, {uv})", vector(region.low()), vector(region.high())),
            None => format!("{uv} * {size} / min({size}.x, {size}.y)"),
        }
    }

    /// One function and what it needs, with nothing that draws it.
    pub fn pasted(mut self) -> String {
        let declarations = match self.target {
            // The hashes need all 32 bits, which a fragment shader does not have by default.
            Target::Glsl => format!("precision highp int;\n\n{}", self.declare(glsl::uniform)),
            Target::Shadertoy => self.declare(glsl::shadertoy_constant),
            Target::Godot => self.declare(godot::uniform),
            _ => self.declare(wgsl::global),
        };
        let entry = self.entry(self.outline.function.as_ref().map_or("", |function| &function.name));
        let is_color = self.outputs.iter().any(|output| output.ty == Type::Color);
        let colors = if is_color { " Its colours are linear, with straight alpha." } else { "" };
        let defaults =
            self.outline.function.iter().flat_map(|function| &function.arguments).filter(|it| !it.param.fixed);
        let defaults: String = (defaults.zip(&self.arguments).filter(|(argument, _)| argument.has_default))
            .map(|(_, argument)| format!("// `{}` is {} by default.\n", argument.name, argument.comment()))
            .collect();
        let functions = self.printer.functions.trim_end();
        format!("// Generated by texloom. Call `{}`.{colors}\n{defaults}\n{declarations}{functions}\n", entry.name)
    }
}

const POSITION: &[Input] = &[Input::X, Input::Y];
const PIXEL: &[Input] = &[Input::PixelWidth, Input::PixelHeight];

impl Entry {
    /// One output of a call, or of a variable that holds its result.
    pub fn output(&self, result: &str, index: usize) -> String {
        self.members.get(index).map_or(result.into(), |member| format!("{result}.{member}"))
    }
}

/// The pixel that shows a value, as a PNG would.
pub fn pixel(dialect: Dialect, ty: Type, value: &str) -> String {
    let [float, vec3, vec4] = [1, 3, 4].map(|lanes| dialect.type_name(Shape::floats(lanes)));
    match ty.scalars() {
        1 if ty == Type::Float => format!("{vec4}({vec3}({value}), 1.0)"),
        1 => format!("{vec4}({vec3}({float}({value})), 1.0)"),
        2 => format!("{vec4}({value}, 0.0, 1.0)"),
        3 => format!("{vec4}({value}, 1.0)"),
        _ => value.into(),
    }
}
