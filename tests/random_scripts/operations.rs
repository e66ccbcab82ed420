//! Each operation on every pair from a table of awkward inputs, against `Op::apply`.

use libtest_mimic::Failed;
use texloom::lang::graph::{Id, Input, Kind, Op, Ty, truth};
use texloom::lang::{Canvas, NoModules, Options, Program, Size, Source, Type, compile};
use texloom::render::{Binding, Depth, Device};

use crate::bounds::{self, Bounded};
use crate::engines;

#[rustfmt::skip]
const FLOATS: [f32; 32] = [
    0.0, -0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 0.5, -0.5, 1.5, -1.5, 2.5, 0.499_999_97, 0.999_999_94, 0.1,
    -0.3, 7.0, 21.0, 49.0, -100.25, 1e-10, -1e-10, 1e-30, std::f32::consts::PI, 1000.0,
    8_388_607.5, 16_777_216.0, -2e9, 3e9, 1e30, -1e30,
];

#[rustfmt::skip]
const UINTS: [u32; 16] = [
    0, 1, 2, 3, 7, 31, 32, 33, 0xffff, 0x0100_0001, 0x3f80_0000, 0x7fff_ffff, 0x8000_0000, 0x9e37_79b9,
    0xffff_fffe, 0xffff_ffff,
];

/// The bits of the input for each column or row.
fn table(ty: Ty) -> [u32; 32] {
    std::array::from_fn(|index| match ty {
        Ty::Float => FLOATS[index].to_bits(),
        Ty::Uint => UINTS[index % UINTS.len()],
        Ty::Bool => truth(index % 2 == 1),
    })
}

/// The first operand changes with the column and the second with the row. The third goes with the column too.
fn place(operand: usize, [column, row]: [usize; 2]) -> usize {
    [column, row, (column * 5 + 3) % FLOATS.len()][operand]
}

pub fn agree(device: &Device) -> Result<(), Failed> {
    let side = FLOATS.len();
    let canvas = Canvas { size: Size::new(side as u64, side as u64)?, ..Canvas::default() };
    let mut faults = String::new();
    for &op in Op::ALL {
        let program = program(op);
        let (pictures, _) = engines::render(device, &engines::plan(&program, canvas, Depth::F32, Binding::Canvas))?;
        let (mut compared, mut wrong) = (0, Vec::new());
        for (index, pixel) in pictures[0].iter().enumerate() {
            let input = |operand: usize, ty: &Ty| table(*ty)[place(operand, [index % side, index / side])];
            let operands = [0, 1, 2].map(|at| Bounded::exact(op.operands().get(at).map_or(0, |ty| input(at, ty))));
            let expected = bounds::apply(op, op.result(), operands);
            let verdict = match op.result() {
                Ty::Float => expected.admits(pixel[0]),
                Ty::Bool => Some(truth(pixel[0] != 0.0) == expected.bits),
                Ty::Uint => (expected.error == 0.0).then(|| (pixel[0] as u32) << 16 | pixel[1] as u32 == expected.bits),
            };
            compared += usize::from(verdict.is_some());
            if verdict == Some(false) {
                let inputs: Vec<String> = op.operands().iter().zip(operands).map(|(&ty, x)| show(ty, x)).collect();
                wrong.push(format!(
                    "{op:?}({}) is {pixel:?}, not {}\n",
                    inputs.join(", "),
                    show(op.result(), expected)
                ));
            }
        }
        faults.extend(wrong.into_iter().take(6));
        if compared < side * side / 2 {
            faults += &format!("{op:?} was compared on only {compared} inputs\n");
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.into()) }
}

fn show(ty: Ty, number: Bounded) -> String {
    if ty == Ty::Float { format!("{:?}", number.value()) } else { format!("{:#x}", number.bits) }
}

/// A program whose one output is `op` of the tables.
fn program(op: Op) -> Program {
    let mut program = compile(Source::new("table", "0"), &mut NoModules, &Options::default()).program.unwrap();
    let operands: Vec<Id> = (0..).zip(op.operands()).map(|(index, &ty)| operand(&mut program, index, ty)).collect();
    let result = program.graph.op(op, &operands);
    let output = &mut program.outputs[0];
    output.ty = if op.result() == Ty::Uint { Type::Uint } else { Type::Float };
    (output.channels, output.encoded) = (vec![result], vec![result]);
    engines::split_uints(&mut program);
    program
}

/// Chooses by position among uniforms, which no compiler can fold.
fn operand(program: &mut Program, index: usize, ty: Ty) -> Id {
    let Program { graph, slots, .. } = program;
    let position = graph.input(if index == 1 { Input::Y } else { Input::X });
    let stored = if ty == Ty::Bool { Ty::Uint } else { ty };
    let mut chosen = graph.constant(stored, 0);
    for at in 0..FLOATS.len() {
        slots.push(table(ty)[place(index, [at, at])]);
        let entry = graph.node(Kind::Input(Input::Param(slots.len() as u32 - 1)), stored, &[]);
        let start = graph.float(at as f32 / FLOATS.len() as f32);
        let reached = graph.op(Op::Less, &[start, position]);
        chosen = graph.op(Op::Select, &[reached, entry, chosen]);
    }
    let zero = graph.uint(0);
    if ty == Ty::Bool { graph.op(Op::UintLess, &[zero, chosen]) } else { chosen }
}
