//! How each shader language spells types, numbers and declarations.

use texloom_lang::graph::Ty;

use super::text::LONGEST;

/// A shader language that is printed directly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    Wgsl,
    /// GLSL ES 3.00.
    Glsl,
    /// Godot 4's, which is GLSL but for details.
    Godot,
}

/// A scalar, or a vector of floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub ty: Ty,
    pub lanes: usize,
}

impl Shape {
    pub fn scalar(ty: Ty) -> Shape {
        Shape { ty, lanes: 1 }
    }

    pub fn floats(lanes: usize) -> Shape {
        Shape { ty: Ty::Float, lanes }
    }
}

/// For a function whose parameters do not fit on its first line.
const PARAMETERS_IN_A_ROW: usize = 5;

/// The names of a vector's components.
pub const LANES: [char; 4] = ['x', 'y', 'z', 'w'];

pub fn indent(lines: &str) -> String {
    lines.lines().map(|line| format!("    {line}\n")).collect()
}

/// For the GPU engine, which has only scalars.
pub fn type_name(ty: Ty) -> &'static str {
    Dialect::Wgsl.type_name(Shape::scalar(ty))
}

impl Dialect {
    /// Chooses between WGSL's word and that of the others.
    pub fn word<T>(self, wgsl: T, glsl: T) -> T {
        if self == Dialect::Wgsl { wgsl } else { glsl }
    }

    pub fn type_name(self, shape: Shape) -> &'static str {
        match (shape.ty, shape.lanes) {
            (Ty::Bool, _) => "bool",
            (Ty::Uint, _) => self.word("u32", "uint"),
            (Ty::Float, 1) => self.word("f32", "float"),
            (Ty::Float, 2) => self.word("vec2f", "vec2"),
            (Ty::Float, 3) => self.word("vec3f", "vec3"),
            (Ty::Float, _) => self.word("vec4f", "vec4"),
        }
    }

    /// A constant, which must be finite.
    pub fn literal(self, ty: Ty, bits: u32) -> String {
        match (ty, f32::from_bits(bits)) {
            (Ty::Bool, _) => (bits != 0).to_string(),
            (Ty::Uint, _) if bits < 1 << 16 => format!("{bits}u"),
            (Ty::Uint, _) => format!("{bits:#x}u"),
            // Read as a double, the digits of the largest float would overflow one.
            (Ty::Float, number) if number.abs() > 1e38 => format!("{number:?}{}", self.word("f", "")),
            // The fewest digits would make 2^32 look like 4294967300.
            (Ty::Float, number) if (1e7..1e12).contains(&number.abs()) => format!("{number:.1}"),
            (Ty::Float, number) => format!("{number:?}"),
        }
    }

    /// A scalar or a vector of these constants.
    pub fn value(self, shape: Shape, bits: &[u32]) -> String {
        let parts: Vec<String> = bits[..shape.lanes].iter().map(|&bits| self.literal(shape.ty, bits)).collect();
        if shape.lanes == 1 { parts.concat() } else { format!("{}({})", self.type_name(shape), parts.join(", ")) }
    }

    /// A parameter, or a member of a struct.
    pub fn typed(self, name: &str, ty: &str) -> String {
        self.word(format!("{name}: {ty}"), format!("{ty} {name}"))
    }

    /// A local value that never changes.
    pub fn binding(self, name: &str, ty: &str, value: &str) -> String {
        format!("{} {name} = {value};\n", self.word("let", ty))
    }

    pub fn variable(self, name: &str, ty: &str, value: &str) -> String {
        format!("{} {name} = {value};\n", self.word("var", ty))
    }

    pub fn function(self, name: &str, params: &[String], returns: &str, lines: &str) -> String {
        let rows: Vec<String> = params.chunks(PARAMETERS_IN_A_ROW).map(|row| row.join(", ")).collect();
        let is_long = name.len() + rows.concat().len() > LONGEST;
        let params = if is_long { format!("\n{}", indent(&rows.join(",\n"))) } else { rows.join(", ") };
        let head = self.word(format!("fn {name}({params}) -> {returns}"), format!("{returns} {name}({params})"));
        format!("{head} {{\n{}}}\n\n", indent(lines))
    }

    pub fn structure(self, name: &str, members: &[String]) -> String {
        let lines: String = members.iter().map(|member| format!("{member}{}\n", self.word(',', ';'))).collect();
        format!("struct {name} {{\n{}}}{}\n\n", indent(&lines), self.word("", ";"))
    }
}
