//! Runs a script at compile time, so that functions, records, lists and vectors vanish and a graph
//! of scalars remains. Types are inferred by this very run, afresh at each call.

mod annotation;
mod arithmetic;
mod branch;
mod call;
mod construct;
mod cycles;
mod entry;
mod expr;
mod images;
mod inspect;
mod kernel;
mod loops;
mod members;
mod merge;
mod naming;
mod natives;
mod options;
mod outline;
mod outputs;
mod params;
mod records;
mod scope;
mod script;
mod statement;
mod value;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use annotation::TYPE_NAMES;

use crate::diagnostic::{Diagnostic, Diagnostics, brief};
use crate::graph::{Graph, Id, Input, Kind, Uses};
use crate::limits;
use crate::modules::Module;
use crate::program::{Assertion, Param, Program};
use crate::settings::Setting;
use crate::source::{Loader, Sources, Span};
use crate::texture::Texture;
use crate::{Options, Verdicts, Wrap};
use outline::Outliner;
use scope::{Frame, Scope};
use value::Value;

/// Why evaluation stopped. It holds no errors if the cause has been reported already.
#[derive(Debug)]
struct Stop(Vec<Diagnostic>);

type Outcome<T> = Result<T, Stop>;

impl Stop {
    fn silent() -> Stop {
        Stop(Vec::new())
    }
}

impl From<Diagnostic> for Stop {
    fn from(error: Diagnostic) -> Stop {
        Stop(vec![error])
    }
}

struct Evaluator<'a> {
    sources: &'a Sources,
    modules: &'a [Module],
    loader: &'a mut dyn Loader,
    diagnostics: &'a mut Diagnostics,
    graph: Graph,

    frame: Frame,
    /// The library definitions, kernels and modules evaluated so far.
    library: FxHashMap<&'static str, Value>,
    kernels: kernel::Cache,
    imports: FxHashMap<usize, Rc<Scope>>,

    /// The seed that noises draw on. A fractal changes it for each octave.
    seed: Id,
    /// The condition under which the running code has effect.
    path: Id,
    /// The open calls that have `hold` parameters, and how many there have been.
    holds: Vec<u32>,
    hold_count: u32,
    /// The open bodies: kernels and rolled loops.
    bodies: u16,
    in_kernel: bool,
    in_assertion: bool,
    /// The innermost call that a script made into the library.
    library_call: Option<Span>,

    params: Vec<Param>,
    slots: Vec<u32>,
    fixed_slots: FxHashSet<u32>,
    opaque_literals: bool,
    wrap: Wrap,
    /// Whether the library may skip the rarer ways of closing.
    may_guess: bool,
    outliner: Option<Outliner>,
    assertions: Vec<Assertion>,
    verdicts: Verdicts,
    textures: Vec<Texture>,
    bitmaps: images::Bitmaps,

    steps: u64,
    depth: usize,
    calls: usize,
    /// A limit was passed, so nothing more runs.
    halted: bool,
}

/// The steps in looking for some names among many, which goes far faster than evaluating as many.
fn search_steps(wanted: usize, among: usize) -> u64 {
    wanted as u64 * among as u64 / 16
}

/// Evaluates the last of `modules`.
pub fn run(
    modules: &[Module],
    settings: &[Setting],
    sources: &Sources,
    loader: &mut dyn Loader,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Option<Program> {
    let outliner = |keeps_calls| options.outlining.as_ref().map(|request| Outliner::new(request, keeps_calls));
    let mut bitmaps = images::Bitmaps::default();
    let mut ordinary = |may_guess, textures| {
        let pass = Pass { outliner: outliner(false), may_guess, textures, bitmaps: &mut bitmaps };
        run_once(modules, settings, sources, loader, options, diagnostics, pass)
    };
    let mut program = ordinary(true, Vec::new())?;
    if program.closing.guessed_wrong {
        program = ordinary(false, program.textures)?;
    }
    if let outliner @ Some(_) = outliner(true).filter(|_| !diagnostics.has_errors()) {
        let second = Pass { outliner, may_guess: false, textures: program.textures.clone(), bitmaps: &mut bitmaps };
        outline::attach(
            &mut program,
            run_once(modules, settings, sources, loader, options, &mut Diagnostics::default(), second),
        );
    }
    Some(program)
}

/// What differs between the runs that a wrong guess or an outline takes. Only the first reads images.
struct Pass<'a> {
    outliner: Option<Outliner>,
    may_guess: bool,
    textures: Vec<Texture>,
    bitmaps: &'a mut images::Bitmaps,
}

fn run_once(
    modules: &[Module],
    settings: &[Setting],
    sources: &Sources,
    loader: &mut dyn Loader,
    options: &Options,
    diagnostics: &mut Diagnostics,
    Pass { outliner, may_guess, textures, bitmaps }: Pass,
) -> Option<Program> {
    let mut graph = Graph::default();
    let (seed, path) = (graph.input(Input::Seed), graph.bool(true));
    let mut evaluator = Evaluator {
        sources,
        modules,
        loader,
        diagnostics,
        graph,
        frame: Frame::default(),
        library: FxHashMap::default(),
        kernels: kernel::Cache::default(),
        imports: FxHashMap::default(),
        seed,
        path,
        holds: Vec::new(),
        hold_count: 0,
        bodies: 0,
        in_kernel: false,
        in_assertion: false,
        library_call: None,
        params: Vec::new(),
        slots: Vec::new(),
        fixed_slots: FxHashSet::default(),
        opaque_literals: options.opaque_literals,
        wrap: options::wrap(modules, options),
        may_guess,
        outliner,
        assertions: Vec::new(),
        verdicts: Verdicts::default(),
        textures,
        bitmaps: std::mem::take(bitmaps),
        steps: 0,
        depth: 0,
        calls: 0,
        halted: false,
    };
    let program = evaluator.program(settings, options.inspect.as_ref());
    *bitmaps = evaluator.bitmaps;
    program.map_err(|stop| stop.0.into_iter().for_each(|error| diagnostics.push(error))).ok()
}

impl<'a> Evaluator<'a> {
    /// Counts work, and stops the script once it has had too much.
    fn charge(&mut self, steps: u64, at: Span) -> Outcome<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.halted {
            Err(Stop::silent())
        } else if self.steps.saturating_add(self.graph.effort()) > limits::STEPS {
            Err(self.halt(at, format!("this script takes more than {} steps to compile", limits::STEPS)))
        } else if self.graph.is_full() {
            Err(self.halt(at, format!("this script expands to more than {} operations", limits::GRAPH_NODES)))
        } else {
            Ok(())
        }
    }

    fn halt(&mut self, at: Span, message: String) -> Stop {
        self.halted = true;
        let help = "every call and every `@` makes a copy of its expression; use fewer, or smaller loop counts";
        Diagnostic::error(at, message).label("the limit is reached here").help(help).into()
    }

    /// Refuses a value so large or deep that walking it would be slow.
    fn bounded(&mut self, value: Value, at: Span) -> Outcome<Value> {
        let message = if value.size() > limits::VALUE_SIZE {
            format!("a list or record holds at most {} numbers", limits::VALUE_SIZE)
        } else if value.depth() > limits::NESTING {
            format!("lists, records and functions nest at most {} deep", limits::NESTING)
        } else {
            return Ok(value);
        };
        Err(Diagnostic::error(at, message).label("the limit is reached here").into())
    }

    fn quote(&self, span: Span) -> &'a str {
        if span.in_library() { "x" } else { brief(self.sources.snippet(span), "x") }
    }

    /// The bits of a node under the parameters' present values, if nothing else goes into it.
    fn known(&mut self, id: Id) -> Option<u32> {
        let id = self.flat(id);
        if !self.graph.uses(id).only(Uses::PARAM) {
            return None;
        }
        let slots = &self.slots;
        let bound = self.graph.substitute(&[id], Uses::PARAM, |graph, input, ty| match input {
            Input::Param(slot) => graph.constant(ty, slots[slot as usize]),
            other => graph.input(other),
        });
        self.graph.bits(bound[0])
    }

    /// Like [`Self::known`], for a condition that a diagnostic depends on: the program remembers how it came out.
    fn verdict(&mut self, condition: Id) -> Option<u32> {
        let condition = self.flat(condition);
        self.known(condition).inspect(|&outcome| self.verdicts.note(&self.graph, condition, outcome))
    }

    /// Like [`Self::known`], for a value that shapes the graph: its parameters become fixed.
    fn fixed(&mut self, id: Id) -> Option<u32> {
        let id = self.flat(id);
        let bits = self.known(id)?;
        for id in self.graph.reachable(&[id], |_| true) {
            if let Kind::Input(Input::Param(slot)) = self.graph[id].kind {
                self.fixed_slots.insert(slot);
            }
        }
        Some(bits)
    }

    /// The error for `what`, which had to be known and is not.
    fn not_fixed(&self, what: &str, id: Id, at: Span) -> Diagnostic {
        let causes =
            [(Uses::POSITION, "`p`"), (Uses::TIME, "`time`"), (Uses::SIZE, "`resolution`"), (Uses::SEED, "the seed")];
        let cause = causes.iter().find(|cause| self.graph.uses(id).any(cause.0)).map_or("the picture", |cause| cause.1);
        Diagnostic::error(at, format!("{what} must be known before rendering"))
            .label(format!("this depends on {cause}"))
            .help("use a number or a `param`")
    }

    /// Gives up on keeping a loop rolled if unrolling could make this node known, and so checkable.
    fn unroll_if_known_then(&self, id: Id) -> Outcome<()> {
        let may_be_known = self.graph.uses(id).only(Uses::LOCAL | Uses::PARAM) && !self.in_kernel;
        match may_be_known || (self.keeps_calls() && self.in_kernel) {
            true if self.keeps_calls() => self.unroll_if_carried(id),
            true => self.outside_rolled_loops(&[id]),
            false => Ok(()),
        }
    }

    /// Gives up on keeping a loop rolled if these nodes depend on it. The loop is then unrolled.
    fn outside_rolled_loops(&self, ids: &[Id]) -> Outcome<()> {
        let varies = match self.outliner.as_ref().and_then(|outliner| outliner.levels.as_ref()) {
            Some(levels) => levels.vary(&self.graph, ids),
            None => self.graph.any_uses(ids, Uses::LOCAL),
        };
        if varies { Err(Stop::silent()) } else { Ok(()) }
    }
}
