//! The primitive operations and their scalar definitions, which every engine is held to.

/// The type of one node. All three are 32 bits wide; a true `Bool` has every bit set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Ty {
    /// An IEEE single.
    Float,
    /// A wrapping unsigned integer.
    Uint,
    /// A truth value.
    Bool,
}

macro_rules! operations {
    ($($(#[$doc:meta])* $op:ident $name:literal ($($operand:ident),+) -> $result:ident;)*) => {
        /// A pure function of one to three scalars.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Op {
            $(#[doc = concat!("`", $name, "`.")] $(#[$doc])* $op,)*
        }

        impl Op {
            /// Every operation.
            pub const ALL: &[Op] = &[$(Op::$op),*];

            /// The name used in generated code and in fingerprints.
            pub fn name(self) -> &'static str {
                match self { $(Op::$op => $name,)* }
            }

            /// The operand types. The arms of `Select` may have any one type.
            pub fn operands(self) -> &'static [Ty] {
                match self { $(Op::$op => &[$(Ty::$operand),+],)* }
            }

            /// The result type. `Select` has that of its arms instead.
            pub fn result(self) -> Ty {
                match self { $(Op::$op => Ty::$result,)* }
            }
        }
    };
}

operations! {
    Neg "neg" (Float) -> Float;
    Abs "abs" (Float) -> Float;
    Floor "floor" (Float) -> Float;
    Ceil "ceil" (Float) -> Float;
    Trunc "trunc" (Float) -> Float;
    RoundEven "round_even" (Float) -> Float;
    /// Always below 1.
    Fract "fract" (Float) -> Float;
    Sqrt "sqrt" (Float) -> Float;
    Sin "sin" (Float) -> Float;
    Cos "cos" (Float) -> Float;
    Exp2 "exp2" (Float) -> Float;
    Log2 "log2" (Float) -> Float;
    Add "add" (Float, Float) -> Float;
    Sub "sub" (Float, Float) -> Float;
    Mul "mul" (Float, Float) -> Float;
    Div "div" (Float, Float) -> Float;
    /// Has the sign of the divisor and is smaller than it.
    Mod "modulo" (Float, Float) -> Float;
    Min "min" (Float, Float) -> Float;
    Max "max" (Float, Float) -> Float;
    Pow "pow" (Float, Float) -> Float;
    Atan2 "atan2" (Float, Float) -> Float;
    /// Exact at both ends.
    Mix "mix" (Float, Float, Float) -> Float;
    Less "less" (Float, Float) -> Bool;
    LessEqual "less_equal" (Float, Float) -> Bool;
    Equal "equal" (Float, Float) -> Bool;
    And "and" (Bool, Bool) -> Bool;
    Or "or" (Bool, Bool) -> Bool;
    Not "not" (Bool) -> Bool;
    Select "select" (Bool, Float, Float) -> Float;
    UintAdd "uint_add" (Uint, Uint) -> Uint;
    UintSub "uint_sub" (Uint, Uint) -> Uint;
    UintMul "uint_mul" (Uint, Uint) -> Uint;
    UintDiv "uint_div" (Uint, Uint) -> Uint;
    UintMod "uint_mod" (Uint, Uint) -> Uint;
    UintLess "uint_less" (Uint, Uint) -> Bool;
    UintEqual "uint_equal" (Uint, Uint) -> Bool;
    BitAnd "bit_and" (Uint, Uint) -> Uint;
    BitOr "bit_or" (Uint, Uint) -> Uint;
    BitXor "bit_xor" (Uint, Uint) -> Uint;
    /// The count is taken modulo 32.
    ShiftLeft "shift_left" (Uint, Uint) -> Uint;
    /// The count is taken modulo 32.
    ShiftRight "shift_right" (Uint, Uint) -> Uint;
    /// Truncates to two's complement. Engines may differ outside the range of `i32`.
    ToInt "to_int" (Float) -> Uint;
    /// Reads its operand as two's complement.
    FromInt "from_int" (Uint) -> Float;
    FromUint "from_uint" (Uint) -> Float;
    ToBits "to_bits" (Float) -> Uint;
    FromBits "from_bits" (Uint) -> Float;
}

/// The largest `f32` below 1.
pub const BELOW_ONE: f32 = 1.0 - f32::EPSILON / 2.0;

/// The bits of a `Bool`.
pub fn truth(value: bool) -> u32 {
    if value { u32::MAX } else { 0 }
}

impl Op {
    /// Whether its two operands may swap places.
    pub fn is_commutative(self) -> bool {
        use Op::*;
        matches!(self, Add | Mul | Min | Max | Equal | And | Or)
            || matches!(self, UintAdd | UintMul | UintEqual | BitAnd | BitOr | BitXor)
    }

    /// Whether it rounds to a whole number, and so changes only in steps.
    pub fn rounds(self) -> bool {
        matches!(self, Op::Floor | Op::Ceil | Op::Trunc | Op::RoundEven)
    }

    /// Applies the operation to the bits of its operands; unused operands are ignored.
    /// Domain errors give 0. `libm` makes the result the same on every platform.
    pub fn apply(self, [a, b, c]: [u32; 3]) -> u32 {
        let [x, y, z] = [a, b, c].map(f32::from_bits);
        let float = f32::to_bits;
        match self {
            Op::Neg => float(-x),
            Op::Abs => float(x.abs()),
            Op::Floor => float(x.floor()),
            Op::Ceil => float(x.ceil()),
            Op::Trunc => float(x.trunc()),
            Op::RoundEven => float(x.round_ties_even()),
            Op::Fract => float((x - x.floor()).min(BELOW_ONE)),
            Op::Sqrt => float(x.max(0.0).sqrt()),
            Op::Sin => float(libm::sinf(x)),
            Op::Cos => float(libm::cosf(x)),
            Op::Exp2 => float(libm::exp2f(x)),
            Op::Log2 => float(if x > 0.0 { libm::log2f(x) } else { 0.0 }),
            Op::Add => float(x + y),
            Op::Sub => float(x - y),
            Op::Mul => float(x * y),
            Op::Div => float(if y == 0.0 { 0.0 } else { x / y }),
            Op::Mod => float(modulo(x, y)),
            Op::Min => float(x.min(y)),
            Op::Max => float(x.max(y)),
            Op::Pow => float(power(x, y)),
            // Adding zero turns -0 into 0, whose sign no engine can be trusted to keep.
            Op::Atan2 => float(libm::atan2f(x + 0.0, y + 0.0)),
            Op::Mix => float(x * (1.0 - z) + y * z),
            Op::Less => truth(x < y),
            Op::LessEqual => truth(x <= y),
            Op::Equal => truth(x == y),
            Op::And | Op::BitAnd => a & b,
            Op::Or | Op::BitOr => a | b,
            Op::Not => !a,
            Op::Select => (a & b) | (!a & c),
            Op::UintAdd => a.wrapping_add(b),
            Op::UintSub => a.wrapping_sub(b),
            Op::UintMul => a.wrapping_mul(b),
            Op::UintDiv => a.checked_div(b).unwrap_or(0),
            Op::UintMod => a.checked_rem(b).unwrap_or(0),
            Op::UintLess => truth(a < b),
            Op::UintEqual => truth(a == b),
            Op::BitXor => a ^ b,
            Op::ShiftLeft => a.wrapping_shl(b),
            Op::ShiftRight => a.wrapping_shr(b),
            Op::ToInt => x as i32 as u32,
            Op::FromInt => float(a as i32 as f32),
            Op::FromUint => float(a as f32),
            Op::ToBits | Op::FromBits => a,
        }
    }
}

/// GLSL's formula, so `1 % 0.1` is 0 as it reads. A rounded quotient can leave the remainder just
/// outside its range, which only happens next to a multiple of `y`.
fn modulo(x: f32, y: f32) -> f32 {
    let rest = x - y * (x / y).floor();
    let inside = if y > 0.0 { 0.0 < rest && rest < y } else { y < rest && rest < 0.0 };
    if inside { rest } else { 0.0 }
}

fn power(base: f32, exponent: f32) -> f32 {
    let undefined = (base == 0.0 && exponent < 0.0) || (base < 0.0 && exponent != exponent.floor());
    if undefined { 0.0 } else { libm::powf(base, exponent) }
}
