//! Each operation in WGSL. Where WGSL's own is undefined or differs from the scalar definition, a
//! helper function stands in.

use texloom_lang::graph::Op;

pub enum Form {
    /// `$0`, `$1` and `$2` stand for the operands.
    Inline(&'static str),
    /// The lines of a function of `a`, `b` and `c`.
    Helper(&'static str),
}

pub fn form(op: Op) -> Form {
    use Form::{Helper, Inline};
    match op {
        Op::Neg => Inline("-$0"),
        Op::Abs => Inline("abs($0)"),
        Op::Floor => Inline("floor($0)"),
        Op::Ceil => Inline("ceil($0)"),
        Op::Trunc => Inline("trunc($0)"),
        Op::RoundEven => Inline("round($0)"),
        Op::Fract => Inline("min($0 - floor($0), 0.99999994f)"),
        Op::Sqrt => Inline("sqrt(max($0, 0f))"),
        // Both are promised only in -pi..pi. A turn is split so that its first part multiplies exactly.
        Op::Sin => Helper(
            "let turns = round(a * 0.15915494);\nreturn sin(fma(turns, -0.0019353072, fma(turns, -6.28125, a)));",
        ),
        Op::Cos => Helper(
            "let turns = round(a * 0.15915494);\nreturn cos(fma(turns, -0.0019353072, fma(turns, -6.28125, a)));",
        ),
        Op::Exp2 => Inline("exp2($0)"),
        Op::Log2 => Inline("log2(select(1f, $0, $0 > 0f))"),
        Op::Add | Op::UintAdd => Inline("$0 + $1"),
        Op::Sub | Op::UintSub => Inline("$0 - $1"),
        Op::Mul | Op::UintMul => Inline("$0 * $1"),
        // A GPU's quotient can be just under a whole number that it should equal, and `floor` would show it.
        Op::Div => Helper(
            "let quotient = a / select(b, 1f, b == 0f);\n\
             let whole = round(quotient);\n\
             return select(select(quotient, whole, whole * b == a), 0f, b == 0f);",
        ),
        Op::Mod => Helper(
            "let rest = a - b * floor(a / select(b, 1f, b == 0f));\n\
             return select(0f, rest, min(b, 0f) < rest && rest < max(b, 0f));",
        ),
        Op::Min => Inline("min($0, $1)"),
        Op::Max => Inline("max($0, $1)"),
        Op::Pow => Helper(
            "let near = select(pow(select(abs(a), 1f, a == 0f), b), f32(b == 0f), a == 0f);\n\
             let size = select(near, round(near), floor(a) == a && floor(b) == b && b >= 0f);\n\
             let odd = floor(b * 0.5) != b * 0.5;\n\
             return select(size, select(select(size, -size, odd), 0f, floor(b) != b), a < 0f);",
        ),
        Op::Atan2 => Helper(
            "let level = select(0f, 3.1415927, b < 0f);\n\
             return select(select(atan2(a, b), sign(a) * 1.5707964, b == 0f), level, a == 0f);",
        ),
        Op::Mix => Helper("return a * (1f - c) + b * c;"),
        Op::Less | Op::UintLess => Inline("$0 < $1"),
        Op::LessEqual => Inline("$0 <= $1"),
        Op::Equal | Op::UintEqual => Inline("$0 == $1"),
        Op::And | Op::BitAnd => Inline("$0 & $1"),
        Op::Or | Op::BitOr => Inline("$0 | $1"),
        Op::Not => Inline("!$0"),
        Op::Select => Inline("select($2, $1, $0)"),
        Op::UintDiv => Helper("return select(a / b, 0u, b == 0u);"),
        Op::UintMod => Helper("return a % b;"),
        Op::BitXor => Inline("$0 ^ $1"),
        Op::ShiftLeft => Inline("$0 << ($1 & 31u)"),
        Op::ShiftRight => Inline("$0 >> ($1 & 31u)"),
        Op::ToInt => Inline("bitcast<u32>(i32($0))"),
        Op::FromInt => Inline("f32(bitcast<i32>($0))"),
        Op::FromUint => Inline("f32($0)"),
        Op::ToBits => Inline("bitcast<u32>($0)"),
        Op::FromBits => Inline("bitcast<f32>($0)"),
    }
}
