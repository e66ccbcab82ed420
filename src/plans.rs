//! Keeps a program's recent plans, so that the next frame starts at once.

use std::sync::{Mutex, MutexGuard, PoisonError};

use texloom_lang::{Canvas, Severity, Tile};
use texloom_render::{Binding, Channels, Depth, Plan, Target};

use crate::{Error, Program, Result};

/// Enough for every mip level of a texture, or a plan for each of many threads.
const MOST_PLANS: usize = 32;

/// What a plan is made for.
#[derive(Clone, PartialEq)]
pub(crate) struct Order {
    pub canvas: Canvas,
    pub outputs: Vec<usize>,
    pub depth: Depth,
    pub binding: Binding,
    pub channels: Channels,
}

/// The most recently used last. A plan is taken out while it renders, so each thread has its own.
#[derive(Default)]
pub(crate) struct Plans(Mutex<Vec<Kept>>);

struct Kept {
    /// What it last rendered.
    order: Order,
    slots: Vec<u32>,
    plan: Plan,
}

impl Order {
    pub fn targets(&self) -> Vec<Target> {
        self.outputs.iter().map(|&output| Target { output, depth: self.depth }).collect()
    }

    pub fn plan(&self, program: &Program) -> Plan {
        Plan::with_channels(&program.inner, self.canvas, &self.targets(), self.binding, self.channels)
    }

    /// The same picture from a plan that takes every value as a uniform.
    pub fn unbound(&self) -> Order {
        Order { binding: Binding::Nothing, ..self.clone() }
    }

    /// Lends `work` a plan that has the program's present parameters.
    pub fn with_plan<T>(&self, program: &Program, work: impl FnOnce(&mut Plan) -> Result<T>) -> Result<T> {
        let plans = &program.shared.plans;
        let mut plan = match plans.take(|kept| kept.can_serve(self, program)) {
            Some(kept) => kept.refresh(self, program)?,
            None => self.plan(program),
        };
        let result = work(&mut plan);
        plans.keep(Kept { order: self.clone(), slots: program.inner.slots.clone(), plan });
        result
    }
}

impl Kept {
    fn can_serve(&self, order: &Order, program: &Program) -> bool {
        // Only a bound plan's diagnostics are used. It has looked for a seam at one time, or through a whole loop.
        let (takes_all, wrap) = (order.binding == Binding::Nothing, program.inner.wrap);
        let takes_time = takes_all || wrap.looped || wrap.tile == Tile::NONE;
        let (old, new) = (self.order.canvas, order.canvas);
        let (time, seed) = (if takes_time { new.time } else { old.time }, if takes_all { new.seed } else { old.seed });
        Canvas { time, seed, region: new.region, ..old } == new
            && (takes_all || self.slots == program.inner.slots)
            && *order == Order { canvas: new, ..self.order.clone() }
            && self.plan.can_pan(&program.inner, new.region)
            // A warning may be about where the pixels fall.
            && (old.region == new.region || self.plan.diagnostics().iter().all(|it| it.severity == Severity::Note))
    }

    /// Sets only what differs, since a plan with filters lays out its passes again each time.
    fn refresh(self, order: &Order, program: &Program) -> Result<Plan> {
        let (Kept { mut plan, slots, .. }, Canvas { time, seed, region, .. }) = (self, order.canvas);
        if plan.canvas().region != region {
            plan.pan(region);
        }
        if plan.canvas().time != time {
            plan.set_time(time);
        }
        if plan.canvas().seed != seed {
            plan.set_seed(seed);
        }
        for (param, declared) in program.params().iter().zip(&program.inner.params) {
            if declared.bits(&slots) != declared.bits(&program.inner.slots) {
                plan.set_param(&param.name, param.value.components()).map_err(Error::Argument)?;
            }
        }
        Ok(plan)
    }
}

impl Plans {
    fn lock(&self) -> MutexGuard<'_, Vec<Kept>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take(&self, suits: impl Fn(&Kept) -> bool) -> Option<Kept> {
        let mut plans = self.lock();
        plans.iter().rposition(suits).map(|position| plans.remove(position))
    }

    fn keep(&self, kept: Kept) {
        let mut plans = self.lock();
        plans.push(kept);
        let oldest = (plans.len() > MOST_PLANS).then(|| plans.remove(0));
        // Freeing a plan takes a while, so the lock goes first.
        drop((plans, oldest));
    }
}
