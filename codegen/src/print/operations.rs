//! Each operation in each language. Where a language's own is undefined, or differs from the scalar
//! definition, a helper function stands in.

use texloom_lang::graph::{Op, Ty};

use super::dialect::LANES;
use super::{Dialect, Printer, Shape, Text};

enum Spelling {
    Prefix(&'static str),
    Infix(&'static str),
    /// Built-in functions, the first applied to the result of the next.
    Builtin(&'static [&'static str]),
    /// The name and the lines of a function of `a`, `b` and `c`. A word after `$` is one of [`WORDS`].
    Helper(&'static str, &'static str),
    Select,
    Sqrt,
}

/// In WGSL and in GLSL.
const WORDS: [(&str, [&str; 2]); 6] = [
    ("$round", ["round", "roundEven"]),
    ("$atan2", ["atan2", "atan"]),
    ("$float", ["f32", "float"]),
    ("$from_bits", ["bitcast<f32>", "uintBitsToFloat"]),
    ("$number", ["let", "float"]),
    ("$truth", ["let", "bool"]),
];

/// A sine, within 2e-7: a polynomial of what is left after so many half turns, of which the odd ones change its sign.
macro_rules! wave {
    ($halves:literal, $taken:literal) => {
        concat!(
            concat!("$number halves = ", $halves, ";\n"),
            concat!("$number x = a - ", $taken, " * 3.140625 - ", $taken, " * 0.0009676536;\n"),
            "$number s = x * x;\n",
            "$number y = x + x * s * (-0.16666657 + s * (0.008333017 + s * (-0.00019806615 + s * 2.600054e-6)));\n",
            "return select(y, -y, floor(halves * 0.5) != halves * 0.5);",
        )
    };
}

/// `is_exact` prefers the scalar definition to the built-in function that a person would write.
fn spelling(op: Op, dialect: Dialect, is_exact: bool) -> Spelling {
    use Spelling::*;
    match op {
        Op::Neg => Prefix("-"),
        Op::Abs => Builtin(&["abs"]),
        Op::Floor => Builtin(&["floor"]),
        Op::Ceil => Builtin(&["ceil"]),
        Op::Trunc => Builtin(&["trunc"]),
        Op::RoundEven => Builtin(dialect.word(&["round"], &["roundEven"])),
        Op::Fract => Helper("safe_fract", "return min(a - floor(a), 0.99999994);"),
        Op::Sqrt => Sqrt,
        // Both are promised only in -pi..pi. A turn is split so that its first part multiplies exactly.
        Op::Sin if is_exact => Helper(
            "wide_sin",
            "let turns = round(a * 0.15915494);\nreturn sin(fma(turns, -0.0019353072, fma(turns, -6.28125, a)));",
        ),
        Op::Cos if is_exact => Helper(
            "wide_cos",
            "let turns = round(a * 0.15915494);\nreturn cos(fma(turns, -0.0019353072, fma(turns, -6.28125, a)));",
        ),
        // A host's own may be off by 2^-11, which a steep ramp shows.
        Op::Sin => Helper("precise_sin", wave!("$round(a * 0.31830987)", "halves")),
        Op::Cos => Helper("precise_cos", wave!("$round(a * 0.31830987 + 0.5)", "(halves - 0.5)")),
        Op::Exp2 => Builtin(&["exp2"]),
        Op::Log2 => Helper("safe_log2", "return log2(select(1.0, a, a > 0.0));"),
        Op::Add | Op::UintAdd => Infix("+"),
        Op::Sub | Op::UintSub => Infix("-"),
        Op::Mul | Op::UintMul => Infix("*"),
        // A GPU's quotient can be just under a whole number that it should equal, and `floor` would show it.
        Op::Div => Helper(
            "safe_div",
            "$number quotient = a / select(b, 1.0, b == 0.0);\n\
             $number whole = $round(quotient);\n\
             return select(select(quotient, whole, whole * b == a), 0.0, b == 0.0);",
        ),
        Op::Mod => Helper(
            "safe_mod",
            "$number rest = a - b * floor(a / select(b, 1.0, b == 0.0));\n\
             return select(0.0, rest, min(b, 0.0) < rest && rest < max(b, 0.0));",
        ),
        Op::Min => Builtin(&["min"]),
        Op::Max => Builtin(&["max"]),
        Op::Pow => Helper(
            "safe_pow",
            "$number close = select(pow(select(abs(a), 1.0, a == 0.0), b), $float(b == 0.0), a == 0.0);\n\
             $number size = select(close, $round(close), floor(a) == a && floor(b) == b && b >= 0.0);\n\
             $truth odd = floor(b * 0.5) != b * 0.5;\n\
             return select(size, select(select(size, -size, odd), 0.0, floor(b) != b), a < 0.0);",
        ),
        Op::Atan2 => Helper(
            "safe_atan2",
            "$number level = select(0.0, 3.1415927, b < 0.0);\n\
             return select(select($atan2(a, b), sign(a) * 1.5707964, b == 0.0), level, a == 0.0);",
        ),
        Op::Mix => Helper("exact_mix", "return a * (1.0 - c) + b * c;"),
        Op::Less | Op::UintLess => Infix("<"),
        Op::LessEqual => Infix("<="),
        Op::Equal | Op::UintEqual => Infix("=="),
        // Those that stop early would be branches.
        Op::And => Infix(if is_exact { "&" } else { "&&" }),
        Op::Or => Infix(if is_exact { "|" } else { "||" }),
        Op::Not => Prefix("!"),
        Op::Select => Select,
        Op::UintDiv => Helper("safe_uint_div", "return a / max(b, 1u) * min(b, 1u);"),
        Op::UintMod => Helper("safe_uint_mod", "return a % max(b, 1u);"),
        Op::BitAnd => Infix("&"),
        Op::BitOr => Infix("|"),
        Op::BitXor => Infix("^"),
        Op::ShiftLeft => Infix("<<"),
        Op::ShiftRight => Infix(">>"),
        Op::ToInt => Builtin(dialect.word(&["bitcast<u32>", "i32"], &["uint", "int"])),
        Op::FromInt => Builtin(dialect.word(&["f32", "bitcast<i32>"], &["float", "int"])),
        Op::FromUint => Builtin(dialect.word(&["f32"], &["float"])),
        Op::ToBits => Builtin(dialect.word(&["bitcast<u32>"], &["floatBitsToUint"])),
        Op::FromBits => Builtin(dialect.word(&["bitcast<f32>"], &["uintBitsToFloat"])),
    }
}

/// Each `select(no, yes, condition)` as `condition ? yes : no`. GLSL's `mix` could select, but Godot's cannot.
fn with_choices(mut code: String) -> String {
    while let Some((before, rest)) = code.rsplit_once("select(") {
        let mut depth = 1;
        let ends_argument = |c: char| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth == 0 || (depth == 1 && c == ',')
        };
        let parts: Vec<&str> = rest.splitn(4, ends_argument).collect();
        let [no, yes, condition, after] = parts[..] else { unreachable!("`select` takes three arguments") };
        let choice = format!("{} ?{yes} : {no}", condition.trim());
        let is_statement = (before.ends_with("= ") || before.ends_with("return ")) && after.starts_with(';');
        code = if is_statement { format!("{before}{choice}{after}") } else { format!("{before}({choice}){after}") };
    }
    code
}

fn has_few_decimals(number: f32) -> bool {
    format!("{number:.14}").parse() == Ok(number)
}

impl Printer {
    pub(super) fn literal(&mut self, ty: Ty, bits: u32) -> Text {
        let literal = self.dialect.literal(ty, bits);
        match ty {
            // No language has an infinite constant, and WGSL does not evaluate calls.
            Ty::Float if !f32::from_bits(bits).is_finite() => {
                let from_bits = self.helper(Op::FromBits, "from_bits", "return $from_bits(a);");
                Text::atom(format!("{from_bits}({bits:#x}u)"))
            }
            // Godot rewrites each number with 14 decimals, and a hash of a cell's id shows the bits that are lost.
            Ty::Float if self.dialect == Dialect::Godot && !has_few_decimals(f32::from_bits(bits)) => {
                Text::atom(format!("uintBitsToFloat({bits:#x}u)"))
            }
            // The GPU engine puts constants where nothing else says that they are 32 bits wide.
            Ty::Float if self.is_exact && !literal.ends_with('f') => Text::atom(literal + "f"),
            _ => Text::atom(literal),
        }
    }

    /// An operation on each component of a value of this `shape`.
    pub(super) fn apply(&mut self, op: Op, shape: Shape, operands: &[&Text]) -> Text {
        match (spelling(op, self.dialect, self.is_exact), operands) {
            (Spelling::Prefix(operator), _) => Text::prefix(operator, operands[0]),
            (Spelling::Infix(operator @ ("<<" | ">>")), [bits, count]) => {
                let is_small = count.code.trim_end_matches('u').parse().is_ok_and(|count: u32| count < 32);
                let masked = if is_small { (*count).clone() } else { Text::infix(count, "&", &Text::atom("31u")) };
                Text::infix(bits, operator, &masked)
            }
            (Spelling::Infix(operator), _) => Text::infix(operands[0], operator, operands[1]),
            (Spelling::Builtin([outer, inner]), _) => Text::call(outer, &[&Text::call(inner, operands)]),
            (Spelling::Builtin(functions), _) => Text::call(functions[0], operands),
            (Spelling::Select, [condition, yes, no]) if self.dialect != Dialect::Wgsl => {
                Text::choice(condition, yes, no)
            }
            (Spelling::Select, _) => Text::call("select", &[operands[2], operands[1], operands[0]]),
            (Spelling::Sqrt, _) => {
                let zero = if shape.lanes == 1 { "0.0".into() } else { format!("{}(0.0)", self.type_name(shape)) };
                Text::call("sqrt", &[&Text::call("max", &[operands[0], &Text::atom(zero)])])
            }
            (Spelling::Helper(name, lines), _) => {
                let scalar = self.helper(op, name, lines);
                Text::call(&self.componentwise(&scalar, name, shape, operands.len()), operands)
            }
        }
    }

    fn helper(&mut self, op: Op, name: &str, lines: &str) -> String {
        let dialect = self.dialect;
        let word =
            |lines: String, (word, [wgsl, glsl]): (&str, [&str; 2])| lines.replace(word, dialect.word(wgsl, glsl));
        let params = ["a", "b", "c"].into_iter().zip(op.operands().iter().map(|&ty| Shape::scalar(ty)));
        let lines = WORDS.into_iter().fold(lines.into(), word);
        let lines = if dialect == Dialect::Wgsl { lines } else { with_choices(lines) };
        self.utility(name, &params.collect::<Vec<_>>(), Shape::scalar(op.result()), &lines)
    }

    /// A function of floats, for vectors of this `shape`. Only GLSL could overload it.
    pub(crate) fn componentwise(&mut self, scalar: &str, name: &str, shape: Shape, operands: usize) -> String {
        if shape.lanes == 1 {
            return scalar.into();
        }
        let params: Vec<(&str, Shape)> = ["a", "b", "c"][..operands].iter().map(|&name| (name, shape)).collect();
        let component = |lane: &char| {
            let arguments: Vec<String> = params.iter().map(|(name, _)| format!("{name}.{lane}")).collect();
            format!("{scalar}({})", arguments.join(", "))
        };
        let components: Vec<String> = LANES[..shape.lanes].iter().map(component).collect();
        let lines = format!("return {}({});", self.type_name(shape), components.join(", "));
        self.utility(&format!("{name}_vec{}", shape.lanes), &params, shape, &lines)
    }
}
