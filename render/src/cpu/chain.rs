//! Runs a chain of plain arithmetic, a strip of rows at a time.
//!
//! The latest result is held in the processor's own registers. Each step combines it with operands
//! in memory, so a value that only the next step needs is never stored.

use fearless_simd::prelude::*;
use texloom_codegen::Arithmetic;
use texloom_lang::graph::Op;

use super::ROWS;
use super::kernel::{Call, GROUP};
use super::ops;
use super::register::{Register, RowValues, Shape};
use super::sinks::Sinks;
use super::vector::{Eight, Four, Lanes, Sixteen, Vector};

/// The most rows in a strip.
pub const STRIP: usize = 16;

/// Where a step finds an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Held,
    /// A register with a vector for each row.
    Each,
    /// A register with one vector.
    Same,
}

/// A step that moves the held value in or out. All but the first three take an index for an operand.
#[derive(Clone, Copy, Debug)]
pub enum Move {
    LoadEach,
    LoadSame,
    Store,
    /// Reads an argument that is stored by runs.
    Gather,
    /// Reads the row table.
    Spread,
    Emit,
    Watch,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Operand {
    start: u32,
    /// What is left of a strip's first row, to be added to `start`.
    row_mask: u8,
}

impl Operand {
    pub fn index(index: usize) -> Operand {
        Operand { start: index as u32, row_mask: 0 }
    }

    pub fn of(register: Register) -> Operand {
        let row_mask = if matches!(register.shape, Shape::Rows | Shape::Runs) { u8::MAX } else { 0 };
        Operand { row_mask, ..Operand::index(register.start) }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// One number for what it does and where its operands are, so that running it takes one jump.
    code: u16,
    operands: [Operand; 3],
}

impl Step {
    pub fn moving(action: Move, operand: Operand) -> Step {
        Step { code: action as u16, operands: [operand; 3] }
    }

    /// Exactly one of `sources` is `Held`, or the first two are if `can_square`.
    pub fn computing(arithmetic: Arithmetic, sources: &[Source], operands: [Operand; 3]) -> Step {
        Step { code: code(arithmetic, sources), operands }
    }
}

pub fn can_square(arithmetic: Arithmetic) -> bool {
    matches!(arithmetic, Arithmetic::Op(Op::Mul) | Arithmetic::MulAdd | Arithmetic::NegMulAdd)
}

/// The sources are its last digits, in base 3. An operation of three operands has room for 27 forms.
const fn code(arithmetic: Arithmetic, sources: &[Source]) -> u16 {
    let mut code = match arithmetic {
        Arithmetic::MulAdd => 27,
        Arithmetic::MulSub => 2 * 27,
        Arithmetic::NegMulAdd => 3 * 27,
        Arithmetic::Op(Op::Mix) => 4 * 27,
        Arithmetic::Op(Op::Select) => 5 * 27,
        Arithmetic::Op(op) => 6 * 27 + 9 * op as u16,
        Arithmetic::FractionalPow => panic!("a function is no link of a chain"),
    };
    let mut index = 0;
    while index < sources.len() {
        code += sources[index] as u16 * 3u16.pow(index as u32);
        index += 1;
    }
    code
}

/// Lets a pattern name a computed number.
struct Code<const NUMBER: u16>;

impl<const NUMBER: u16> Code<NUMBER> {
    const IS: u16 = NUMBER;
}

/// A strip takes half of the processor's registers, unless there are only a few rows.
pub fn run<S: Simd>(steps: &[Step], call: &Call<S>, sinks: &mut Sinks<S>) {
    if call.rows.end <= GROUP || (call.rows.end <= 2 * GROUP && Lanes::<S>::ROOMY) {
        strips::<Four<S>>(steps, call, sinks);
    } else if const { Lanes::<S>::ROOMY } {
        strips::<Sixteen<S>>(steps, call, sinks);
    } else {
        strips::<Eight<S>>(steps, call, sinks);
    }
}

fn strips<V: Vector>(steps: &[Step], call: &Call<V::Simd>, sinks: &mut Sinks<V::Simd>) {
    call.simd.vectorize(
        #[inline(always)]
        || {
            for row in call.groups(V::ROWS) {
                strip::<V>(steps, call, sinks, row);
            }
        },
    );
}

#[inline(always)]
fn strip<V: Vector>(steps: &[Step], call: &Call<V::Simd>, sinks: &mut Sinks<V::Simd>, row: usize) {
    let registers = call.registers;
    let mut held = V::float(call.simd, 0.0);
    for step in steps {
        let operands = &step.operands;
        let index = || operands[0].start as usize;
        macro_rules! vectors {
            ($index:literal) => {{
                let start = operands[$index].start as usize + (row & usize::from(operands[$index].row_mask));
                &registers[start..start + V::ROWS]
            }};
        }
        macro_rules! find {
            (Held $index:literal) => {
                ()
            };
            (Same $index:literal) => {
                registers[operands[$index].start as usize].get()
            };
            (Each $index:literal) => {
                vectors!($index)
            };
        }
        macro_rules! read {
            (Held $found:expr, $row:ident, $held:ident) => {
                $held
            };
            (Same $found:expr, $row:ident, $held:ident) => {
                $found
            };
            (Each $found:expr, $row:ident, $held:ident) => {
                $found[$row].get()
            };
        }
        macro_rules! is {
            ($arithmetic:expr, $($source:ident)+) => {
                Code::<{ code($arithmetic, &[$(Source::$source),+]) }>::IS
            };
        }
        macro_rules! apply {
            ($function:ident $($source:ident $index:tt)+) => {{
                let _found = ($(find!($source $index),)+);
                held = held.map(0, #[inline(always)] |_row, _held| ops::$function($(read!($source _found.$index, _row, _held)),+));
            }};
        }
        macro_rules! every_form {
            (unary { $($unary:ident $one:ident)* } binary { $($binary:ident $two:ident)* } ternary { $($ternary:expr, $three:ident;)* }) => {
                match step.code {
                    $(is!(Arithmetic::Op(Op::$unary), Held) => apply!($one Held 0),)*
                    $(is!(Arithmetic::Op(Op::$binary), Held Each) => apply!($two Held 0 Each 1),)*
                    $(is!(Arithmetic::Op(Op::$binary), Held Same) => apply!($two Held 0 Same 1),)*
                    $(is!(Arithmetic::Op(Op::$binary), Each Held) => apply!($two Each 0 Held 1),)*
                    $(is!(Arithmetic::Op(Op::$binary), Same Held) => apply!($two Same 0 Held 1),)*
                    $(is!($ternary, Held Each Each) => apply!($three Held 0 Each 1 Each 2),)*
                    $(is!($ternary, Held Each Same) => apply!($three Held 0 Each 1 Same 2),)*
                    $(is!($ternary, Held Same Each) => apply!($three Held 0 Same 1 Each 2),)*
                    $(is!($ternary, Held Same Same) => apply!($three Held 0 Same 1 Same 2),)*
                    $(is!($ternary, Each Held Each) => apply!($three Each 0 Held 1 Each 2),)*
                    $(is!($ternary, Each Held Same) => apply!($three Each 0 Held 1 Same 2),)*
                    $(is!($ternary, Same Held Each) => apply!($three Same 0 Held 1 Each 2),)*
                    $(is!($ternary, Same Held Same) => apply!($three Same 0 Held 1 Same 2),)*
                    $(is!($ternary, Each Each Held) => apply!($three Each 0 Each 1 Held 2),)*
                    $(is!($ternary, Each Same Held) => apply!($three Each 0 Same 1 Held 2),)*
                    $(is!($ternary, Same Each Held) => apply!($three Same 0 Each 1 Held 2),)*
                    $(is!($ternary, Same Same Held) => apply!($three Same 0 Same 1 Held 2),)*
                    is!(Arithmetic::Op(Op::Mul), Held Held) => apply!(mul Held 0 Held 1),
                    is!(Arithmetic::MulAdd, Held Held Each) => apply!(mul_add Held 0 Held 1 Each 2),
                    is!(Arithmetic::MulAdd, Held Held Same) => apply!(mul_add Held 0 Held 1 Same 2),
                    is!(Arithmetic::NegMulAdd, Held Held Each) => apply!(neg_mul_add Held 0 Held 1 Each 2),
                    is!(Arithmetic::NegMulAdd, Held Held Same) => apply!(neg_mul_add Held 0 Held 1 Same 2),
                    Code::<{ Move::LoadEach as u16 }>::IS => apply!(to_bits Each 0),
                    Code::<{ Move::LoadSame as u16 }>::IS => apply!(to_bits Same 0),
                    Code::<{ Move::Store as u16 }>::IS => store(held, vectors!(0)),
                    Code::<{ Move::Gather as u16 }>::IS => held = call.argument(index()).get(row),
                    Code::<{ Move::Spread as u16 }>::IS => held = spread(call.simd, &call.row_table[index()], row),
                    Code::<{ Move::Emit as u16 }>::IS => sinks.emit(index(), row, held),
                    Code::<{ Move::Watch as u16 }>::IS => sinks.watch(index(), held),
                    _ => unreachable!("a chain has no such step"),
                }
            };
        }
        every_form! {
            unary {
                Neg neg  Abs abs  Floor floor  Ceil ceil  Trunc trunc  RoundEven round_even  Fract fract  Sqrt sqrt
                Not not  ToInt to_int  FromInt from_int  FromUint from_uint  ToBits to_bits  FromBits from_bits
            }
            binary {
                Add add  Sub sub  Mul mul  Div div  Min min  Max max  Less less  LessEqual less_equal  Equal equal
                UintAdd uint_add  UintSub uint_sub  UintMul uint_mul  UintLess uint_less  UintEqual uint_equal
                BitAnd bit_and  BitOr bit_or  BitXor bit_xor  ShiftLeft shift_left  ShiftRight shift_right
            }
            ternary {
                Arithmetic::MulAdd, mul_add;
                Arithmetic::MulSub, mul_sub;
                Arithmetic::NegMulAdd, neg_mul_add;
                Arithmetic::Op(Op::Mix), mix;
                Arithmetic::Op(Op::Select), select;
            }
        }
    }
}

type Vectors<V> = [std::cell::Cell<Lanes<<V as Vector>::Simd>>];

#[inline(always)]
fn store<V: Vector>(value: V, vectors: &Vectors<V>) {
    value.write(
        0,
        #[inline(always)]
        |row, lanes| vectors[row].set(lanes),
    );
}

#[inline(always)]
fn spread<V: Vector>(simd: V::Simd, table: &RowValues, first: usize) -> V {
    let values = &table.values[first % ROWS..][..V::ROWS];
    V::read(
        0,
        #[inline(always)]
        |row| Lanes::float(simd, values[row]),
    )
}
