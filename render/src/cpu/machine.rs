//! Runs a tape's instructions on one tile's registers.

use std::cell::Cell;

use fearless_simd::prelude::*;
use texloom_codegen::Arithmetic;
use texloom_lang::graph::{Input, Op};

use super::block::Scene;
use super::kernel::{Call, Port, Register, RowValues, UNROLL};
use super::lower::Stage;
use super::ops::{self, Lanes};
use super::tape::{Instruction, Routine, Tape};
use super::{ROWS, kernels};

pub struct Machine<'a, S: Simd> {
    simd: S,
    scene: &'a Scene<'a>,
    tape: &'a Tape,
    registers: Vec<Cell<Lanes<S>>>,
    row_table: Vec<RowValues>,
    /// The tile's first column and row.
    column: usize,
    row: usize,
}

impl<'a, S: Simd> Machine<'a, S> {
    pub fn new(simd: S, scene: &'a Scene<'a>, tape: &'a Tape) -> Self {
        let registers = vec![Cell::new(Lanes::splat(simd, 0.0)); tape.vectors + ROWS];
        let mut machine = Machine {
            simd,
            scene,
            tape,
            registers,
            row_table: vec![RowValues::new([0.0; ROWS]); tape.row_values],
            column: 0,
            row: 0,
        };
        machine.run(&tape.stages[Stage::Uniform as usize], UNROLL);
        machine
    }

    /// Moves to the tiles whose top row is `row`.
    pub fn start_rows(&mut self, row: usize) {
        self.row = row;
        self.run(&self.tape.stages[Stage::Row as usize], ROWS / Lanes::<S>::COUNT);
    }

    /// Computes the first `rows` rows of the tile at `column`.
    pub fn tile(&mut self, column: usize, rows: usize) {
        self.column = column;
        self.run(&self.tape.stages[Stage::Column as usize], UNROLL);
        self.run(&self.tape.stages[Stage::Pixel as usize], rows.next_multiple_of(UNROLL));
    }

    #[inline(always)]
    pub fn port(&self, register: Register) -> Port<'_, S> {
        Port::new(&self.registers, register)
    }

    fn run(&mut self, instructions: &[Instruction], count: usize) {
        for Instruction { routine, arguments, results } in instructions {
            let call = Call {
                simd: self.simd,
                registers: &self.registers,
                row_table: &self.row_table,
                arguments,
                results,
                count,
            };
            match routine {
                Routine::Arithmetic(arithmetic) => compute(*arithmetic, &call),
                Routine::Kernel(kernel, entry) => kernels::run(*kernel, *entry, &call),
                Routine::Copy => compute(Arithmetic::Op(Op::ToBits), &call),
                Routine::Constant(bits) => fill(&call, |_, _| f32::from_bits(*bits)),
                Routine::Input(Input::X) => fill(&call, |_, lane| repeating_last(&self.scene.xs, self.column + lane)),
                Routine::Input(Input::Y) => fill(&call, |vector, lane| {
                    repeating_last(&self.scene.ys, self.row + vector * Lanes::<S>::COUNT + lane)
                }),
                Routine::Input(input) => fill(&call, |_, _| f32::from_bits(self.scene.plan.value_of(*input))),
                Routine::Spread => {
                    let values = &call.row_values(0).values;
                    fill(&call, |row, _| values[row]);
                }
                Routine::Texel(image) => super::texel::read(&self.scene.images[image], &call),
                Routine::Tabulate => {
                    let source = Port::new(&self.registers, arguments[0]);
                    let mut values = [0.0; ROWS];
                    for (vector, place) in values.chunks_exact_mut(Lanes::<S>::COUNT).enumerate() {
                        source.get(vector).0.store_slice(place);
                    }
                    self.row_table[results[0].start] = self.simd.vectorize(
                        #[inline(always)]
                        || RowValues::new(values),
                    );
                }
                Routine::Repeat(times, body) => (0..*times).for_each(|_| self.run(body, count)),
            }
        }
    }
}

/// Lanes beyond the picture repeat its edge, so they never show an extreme that it lacks.
#[inline(always)]
fn repeating_last(coordinates: &[f32], index: usize) -> f32 {
    coordinates[index.min(coordinates.len() - 1)]
}

/// Sets the result from a function of the vector and the lane.
#[inline(always)]
fn fill<S: Simd>(call: &Call<S>, value: impl Fn(usize, usize) -> f32) {
    call.simd.vectorize(
        #[inline(always)]
        || {
            let result = call.result(0);
            for vector in call.rows() {
                result.set(vector, Lanes(S::f32s::from_fn(call.simd, |lane| value(vector, lane))));
            }
        },
    );
}

/// One loop for each operation, each compiled apart with the instruction set enabled.
fn compute<S: Simd>(arithmetic: Arithmetic, call: &Call<S>) {
    macro_rules! apply {
        ($function:ident $($operand:ident $index:literal)+) => {
            call.simd.vectorize(#[inline(always)] || {
                $(let $operand = call.argument($index);)+
                let result = call.result(0);
                for row in call.rows().step_by(UNROLL) {
                    $(let $operand = $operand.group(row);)+
                    for (index, place) in result.group(row).iter().enumerate() {
                        place.set(ops::$function($($operand[index].get()),+));
                    }
                }
            })
        };
    }
    macro_rules! by_arity {
        (unary { $($unary:ident $one:ident)* } binary { $($binary:ident $two:ident)* }) => {
            match arithmetic {
                $(Arithmetic::Op(Op::$unary) => apply!($one a 0),)*
                $(Arithmetic::Op(Op::$binary) => apply!($two a 0 b 1),)*
                Arithmetic::Op(Op::Mix) => apply!(mix a 0 b 1 c 2),
                Arithmetic::Op(Op::Select) => apply!(select a 0 b 1 c 2),
                Arithmetic::MulAdd => apply!(mul_add a 0 b 1 c 2),
                Arithmetic::MulSub => apply!(mul_sub a 0 b 1 c 2),
                Arithmetic::NegMulAdd => apply!(neg_mul_add a 0 b 1 c 2),
            }
        };
    }
    by_arity! {
        unary {
            Neg neg  Abs abs  Floor floor  Ceil ceil  Trunc trunc  RoundEven round_even  Fract fract
            Sqrt sqrt  Sin sin  Cos cos  Exp2 exp2  Log2 log2  Not not
            ToInt to_int  FromInt from_int  FromUint from_uint  ToBits to_bits  FromBits from_bits
        }
        binary {
            Add add  Sub sub  Mul mul  Div div  Mod modulo  Min min  Max max  Pow pow  Atan2 atan2
            Less less  LessEqual less_equal  Equal equal  And and  Or or
            UintAdd uint_add  UintSub uint_sub  UintMul uint_mul  UintDiv uint_div  UintMod uint_mod
            UintLess uint_less  UintEqual uint_equal  BitAnd bit_and  BitOr bit_or  BitXor bit_xor
            ShiftLeft shift_left  ShiftRight shift_right
        }
    }
}
