//! Evaluates a graph by the scalar definitions, and with each value how far an honest engine may be from it.
//!
//! An engine may fuse a multiplication with an addition, and has its own `sin` and `pow`. Carrying those
//! errors forward gives a tight bound where a script is well conditioned, and none at a threshold.

use std::collections::HashMap;

use texloom::lang::graph::{Body, Graph, Id, Input, Kind, Op, Ty};

/// At least one unit in the last place, relative to the value.
const ULP: f32 = f32::EPSILON;

#[derive(Clone, Copy, Debug)]
pub struct Bounded {
    pub bits: u32,
    /// Infinite if nothing can be promised. That of a uint or a bool is either that or zero.
    pub error: f32,
}

impl Bounded {
    pub fn exact(bits: u32) -> Bounded {
        Bounded { bits, error: 0.0 }
    }

    pub fn value(self) -> f32 {
        f32::from_bits(self.bits)
    }

    /// Whether `found` is within the bound; `None` if that is too loose to mean anything.
    pub fn admits(self, found: f32) -> Option<bool> {
        let meaningful = self.error.is_finite() && self.error <= 0.01 * self.value().abs().max(1.0);
        meaningful.then(|| (found - self.value()).abs() <= self.error)
    }

    fn may_be_zero(self) -> bool {
        self.error > 0.0 && self.value().abs() <= 2.0 * self.error
    }

    /// One end of the range, or the middle.
    fn toward(self, side: f32) -> u32 {
        if self.error == 0.0 { self.bits } else { (self.value() + side * self.error).to_bits() }
    }
}

/// Every node of `graph` that is in `schedule`, by its index.
pub fn evaluate(graph: &Graph, schedule: &[Id], leaf: &dyn Fn(Leaf) -> Bounded) -> Vec<Bounded> {
    let mut values = vec![Bounded::exact(0); graph.ids().len()];
    let mut calls: HashMap<Id, Vec<Bounded>> = HashMap::new();
    for &id in schedule {
        let node = &graph[id];
        let operand = |index: usize| node.operands.get(index).map_or(Bounded::exact(0), |id| values[id.index()]);
        values[id.index()] = match &node.kind {
            Kind::Const(bits) => Bounded::exact(*bits),
            Kind::Input(input) => leaf(Leaf::Input(*input)),
            Kind::Local { index, .. } => leaf(Leaf::Parameter(*index as usize)),
            Kind::Op(op) => apply(*op, node.ty, [0, 1, 2].map(operand)),
            Kind::Call(body) => {
                calls.insert(id, call(body, (0..node.operands.len()).map(operand).collect()));
                continue;
            }
            Kind::Pick(index) => calls[&node.operands[0]][*index as usize],
            other => unreachable!("a generated script has no {other:?}"),
        };
    }
    values
}

pub enum Leaf {
    Input(Input),
    Parameter(usize),
}

fn call(body: &Body, mut arguments: Vec<Bounded>) -> Vec<Bounded> {
    let schedule: Vec<Id> = body.graph.ids().collect();
    let mut results = Vec::new();
    for _ in 0..body.repeat.unwrap_or(1) {
        arguments[..results.len()].copy_from_slice(&results);
        let values = evaluate(&body.graph, &schedule, &|leaf| match leaf {
            Leaf::Parameter(index) => arguments[index],
            Leaf::Input(_) => unreachable!("a body is closed"),
        });
        results = body.results.iter().map(|id| values[id.index()]).collect();
    }
    results
}

/// `op` on uncertain operands, giving a value of type `ty`.
pub fn apply(op: Op, ty: Ty, operands: [Bounded; 3]) -> Bounded {
    let [a, b, c] = operands;
    if op == Op::Select && a.error == 0.0 {
        return if a.bits != 0 { b } else { c };
    }
    let bits = op.apply(operands.map(|operand| operand.bits));
    let unknown = Bounded { bits, error: f32::INFINITY };
    if operands.iter().any(|operand| !operand.error.is_finite()) || is_singular(op, a, b) {
        return unknown;
    }
    // Away from those places each operation is monotonic, or nearly so, so the corners bound it.
    let uncertain = (0..3).fold(0, |mask, index| mask | usize::from(operands[index].error > 0.0) << index);
    let corners = (0..8).filter(|corner| uncertain != 0 && corner & !uncertain == 0).map(|corner| {
        op.apply([0, 1, 2].map(|index| operands[index].toward(if corner >> index & 1 == 1 { 1.0 } else { -1.0 })))
    });
    if ty != Ty::Float {
        return if corners.into_iter().all(|corner| corner == bits) { Bounded::exact(bits) } else { unknown };
    }
    let value = f32::from_bits(bits);
    let inherited = corners.map(|corner| (f32::from_bits(corner) - value).abs()).max_by(f32::total_cmp);
    // The corners were rounded too, though not by an operation that gives whole numbers.
    let is_whole = matches!(op, Op::Floor | Op::Ceil | Op::Trunc | Op::RoundEven);
    let slack = if uncertain == 0 || is_whole || chooses_clearly(op, a, b) { 0.0 } else { ULP * value.abs() };
    let flushed = if value.is_subnormal() { f32::MIN_POSITIVE } else { 0.0 };
    let error = inherited.unwrap_or(0.0) + slack + flushed + own_error(op, operands.map(Bounded::value), value);
    if error.is_finite() && value.is_finite() { Bounded { bits, error } } else { unknown }
}

fn chooses_clearly(op: Op, a: Bounded, b: Bounded) -> bool {
    matches!(op, Op::Min | Op::Max) && (a.value() - b.value()).abs() > a.error + b.error
}

/// Whether the operands' ranges may hold a pole, a jump or a peak that their ends would not show.
fn is_singular(op: Op, a: Bounded, b: Bounded) -> bool {
    let (x, y) = (a.value(), b.value());
    match op {
        Op::Div => b.may_be_zero(),
        Op::Log2 => a.may_be_zero(),
        Op::Pow => a.may_be_zero() || (x < 0.0 && b.error > 0.0),
        Op::Atan2 => a.may_be_zero() && (y <= 0.0 || b.may_be_zero()),
        Op::Sin | Op::Cos | Op::Fract => a.error > 0.01,
        Op::Equal => a.error + b.error > 0.0 && (x - y).abs() <= 2.0 * (a.error + b.error),
        Op::ToInt => x.abs() >= 2_147_483_648.0,
        Op::Mod if y != 0.0 => {
            let quotient = f64::from(x) / f64::from(y);
            let spread = (f64::from(a.error) + quotient.abs() * f64::from(b.error)) / f64::from(y.abs());
            let is_exact = spread == 0.0 && quotient.fract() == 0.0 && quotient.abs() < 1e6;
            !is_exact && (quotient - quotient.round()).abs() <= 2.0 * spread + f64::from(4.0 * ULP) * quotient.abs()
        }
        Op::Mod => b.may_be_zero(),
        _ => false,
    }
}

/// What an engine may add to the error by its own way of computing `value`.
fn own_error(op: Op, [x, y, z]: [f32; 3], value: f32) -> f32 {
    let ulps = |count: f32| count * ULP * value.abs();
    let rounding = |exact: f64| if exact == f64::from(value) { 0.0 } else { ulps(1.0).max(f32::MIN_POSITIVE) };
    let (wide_x, wide_y) = (f64::from(x), f64::from(y));
    match op {
        // A double can round a sum too, so this asks whether both operands can be recovered.
        Op::Add | Op::Sub => {
            let y = if op == Op::Add { y } else { -y };
            if value - x == y && value - y == x { 0.0 } else { ULP * x.abs().max(y.abs()).max(value.abs()) }
        }
        Op::Mul => rounding(wide_x * wide_y),
        // `floor` would show any error in a whole quotient, so there must be none.
        Op::Div if y == 0.0 || (value.fract() == 0.0 && f64::from(value) * wide_y == wide_x) => 0.0,
        Op::Div => ulps(3.0).max(f32::MIN_POSITIVE),
        Op::Sqrt => ulps(3.0),
        Op::Mod if y != 0.0 => 2.0 * ULP * x.abs().max(y.abs()),
        Op::Mix if z != 0.0 && z != 1.0 => 2.0 * ULP * (x.abs() + y.abs()) * (1.0 + z.abs()),
        Op::Sin | Op::Cos => 1e-6 + ULP * x.abs(),
        Op::Exp2 => ulps(4.0 + x.abs()) + f32::MIN_POSITIVE,
        Op::Log2 if x > 0.0 => 5e-7 + ulps(3.0),
        Op::Pow if value != 0.0 => ulps(8.0 + 4.0 * y.abs() * (1.0 + x.abs().log2().abs().min(150.0))),
        // Drivers use a short polynomial.
        Op::Atan2 => 2e-5,
        _ => 0.0,
    }
}
