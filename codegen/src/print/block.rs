//! Prints terms as statements. A term gets a variable if it was named, is shared, or would make its line too long.

use texloom_lang::graph::{Body, Graph, Id, Kind, Op, Ty};

use super::dialect::{LANES, indent};
use super::idioms::Form;
use super::terms::{Place, Term, What, name_of, result_groups, terms};
use super::text::LONGEST;
use super::{Printer, Sampling, Shape, Text};

struct Block<'a> {
    printer: &'a mut Printer,
    terms: Vec<Term>,
    lines: String,
    texts: Vec<Text>,
    /// Whether repeating a term's text computes nothing again.
    is_free: Vec<bool>,
    /// For a call with several results or a loop, the text of each.
    members: Vec<Vec<Text>>,
    uses: Vec<usize>,
    /// The variables of the loop whose run this is.
    carried: Vec<String>,
}

impl Printer {
    /// The statements that compute `roots`, and an expression for each. A root is a scalar or a vector.
    pub(crate) fn block(
        &mut self,
        graph: &Graph,
        roots: &[Vec<Id>],
        place: &dyn Fn(&Kind) -> Place,
    ) -> (String, Vec<Text>) {
        let (block, roots) = Block::print(self, graph, roots, place, None);
        let texts = roots.iter().map(|&root| block.texts[root].clone()).collect();
        (block.lines, texts)
    }
}

impl<'a> Block<'a> {
    fn print(
        printer: &'a mut Printer,
        graph: &Graph,
        roots: &[Vec<Id>],
        place: &dyn Fn(&Kind) -> Place,
        carried: Option<Vec<String>>,
    ) -> (Block<'a>, Vec<usize>) {
        let (mut terms, roots) = terms(graph, roots, place, printer.is_exact);
        let mut uses = vec![0; terms.len()];
        for &root in &roots {
            uses[root] += 1;
            terms[root].is_assigned &= roots.len() > 1 && carried.is_none();
        }
        for (index, term) in terms.iter().enumerate().rev() {
            let is_used = usize::from(uses[index] > 0);
            term.operands.iter().for_each(|&operand| uses[operand] += is_used);
        }
        let (texts, is_free) = (vec![Text::atom(""); terms.len()], vec![false; terms.len()]);
        let members = vec![Vec::new(); terms.len()];
        let used: Vec<usize> = (0..terms.len()).filter(|&index| uses[index] > 0).collect();
        let (lines, carried) = (String::new(), carried.unwrap_or_default());
        let mut block = Block { printer, terms, lines, texts, is_free, members, uses, carried };
        used.into_iter().for_each(|index| block.term(index));
        (block, roots)
    }

    fn term(&mut self, index: usize) {
        if let What::Loop(body, lanes) = &self.terms[index].what {
            self.members[index] = self.repeat(&body.clone(), &lanes.clone(), &self.terms[index].operands.clone());
            return;
        }
        self.texts[index] = self.spell(index);
        while self.texts[index].code.len() > LONGEST {
            let costly = self.terms[index].operands.iter().copied().filter(|&operand| !self.is_free[operand]);
            let Some(longest) = costly.max_by_key(|&operand| self.texts[operand].code.len()) else { break };
            self.bind(longest);
            self.texts[index] = self.spell(index);
        }
        let term = &self.terms[index];
        let is_constant = |&operand: &usize| matches!(self.terms[operand].what, What::Constant(_));
        self.is_free[index] = match term.what {
            What::Constant(_) | What::Variable(_) => true,
            What::Member(_) => !term.is_assigned || matches!(self.terms[term.operands[0]].what, What::Loop(..)),
            What::Swizzle(_) => self.is_free[term.operands[0]],
            What::Vector => term.operands.iter().all(is_constant),
            _ => false,
        };
        match &term.what {
            What::Call(body) if result_groups(body).len() > 1 => {
                let function = self.printer.function(body);
                let name = self.printer.names.local(term.name.as_deref().unwrap_or("found"));
                self.lines += &self.printer.dialect.binding(&name, &function.returns, &self.texts[index].code);
                self.members[index] = function.members.iter().map(|member| Text::atom(&name).member(member)).collect();
                self.is_free[index] = true;
            }
            _ if self.uses[index] > 1 || term.is_assigned => self.bind(index),
            _ => {}
        }
    }

    /// Puts a term in a variable, unless that would save nothing.
    fn bind(&mut self, index: usize) {
        if !self.is_free[index] {
            self.store(index);
        }
    }

    fn store(&mut self, index: usize) {
        let term = &self.terms[index];
        let name = self.printer.names.local(term.name.as_deref().unwrap_or("t"));
        self.lines += &self.printer.dialect.binding(&name, self.printer.type_name(term.shape), &self.texts[index].code);
        (self.texts[index], self.is_free[index]) = (Text::atom(name), true);
    }

    fn spell(&mut self, index: usize) -> Text {
        let term = &self.terms[index];
        let operands: Vec<&Text> = term.operands.iter().map(|&operand| &self.texts[operand]).collect();
        let is_negative =
            |at: usize| matches!(self.terms[term.operands[at]].what, What::Constant(bits) if bits >> 31 == 1);
        match &term.what {
            What::Constant(bits) => self.printer.literal(term.shape.ty, *bits),
            What::Variable(code) => Text::atom(code),
            What::Form(Form::Op(Op::Add))
                if is_negative(1)
                    && let Some(size) = operands[1].code.strip_prefix('-') =>
            {
                Text::infix(operands[0], "-", &Text::atom(size))
            }
            What::Form(Form::Op(op)) => self.printer.apply(*op, term.shape, &operands),
            What::Form(Form::Builtin(function)) => Text::call(function, &operands),
            What::Form(Form::Infix(operator)) => Text::infix(operands[0], operator, operands[1]),
            What::Vector => Text::call(self.printer.type_name(term.shape), &operands),
            What::Swizzle(lanes) => operands[0].member(&lanes.iter().map(|&lane| LANES[lane]).collect::<String>()),
            What::Call(body) => Text::call(&self.printer.function(body).name, &operands),
            What::Sample(texture) => {
                let Sampling { function, last_argument } = &self.printer.samplers[texture];
                let last = last_argument.as_ref().map(Text::atom);
                Text::call(function, &operands.into_iter().chain(&last).collect::<Vec<_>>())
            }
            What::Member(group) => self.members[term.operands[0]][*group].clone(),
            What::Loop(..) => unreachable!("a loop is a statement"),
        }
    }

    /// Prints a loop, and returns its variables.
    fn repeat(&mut self, body: &Body, lanes: &[usize], operands: &[usize]) -> Vec<Text> {
        let (groups, dialect) = (result_groups(body), self.printer.dialect);
        let (firsts, read) = operands.split_at(groups.len());
        read.iter().for_each(|&term| self.bind(term));
        let wanted = |group: usize| {
            let (range, shape) = &groups[group];
            body.interface.results.get(range.start).and_then(|label| name_of(label, *shape)).unwrap_or("carried".into())
        };
        // The first variable is the script's counter. Where it starts at a constant, it can count the runs.
        let start = match self.terms[firsts[0]].what {
            What::Constant(bits) if !self.printer.is_exact && self.terms[firsts[0]].shape.ty == Ty::Float => Some(bits),
            _ => None,
        };
        let carried = usize::from(start.is_some())..groups.len();
        let mut names = vec![String::new(); groups.len()];
        for group in carried.clone() {
            // An inner loop goes on with a variable of the outer one, if nothing else reads that.
            if let What::Variable(name) = &self.terms[firsts[group]].what
                && self.carried.contains(name)
                && self.uses[firsts[group]] == 1
            {
                names[group] = name.clone();
                continue;
            }
            names[group] = self.printer.names.local(&wanted(group));
            let ty = self.printer.type_name(groups[group].1);
            self.lines += &dialect.variable(&names[group], ty, &self.texts[firsts[group]].code);
        }

        let outer = self.printer.names.open(false);
        let count = body.repeat.unwrap_or(1);
        let (counter, ty, [first, last, step]) = match start {
            Some(bits) => {
                names[0] = self.printer.names.local(&wanted(0));
                (names[0].clone(), Ty::Float, [bits, (f32::from_bits(bits) + count as f32).to_bits(), 1f32.to_bits()])
            }
            None => (self.printer.names.local("run"), Ty::Uint, [0, count, 1]),
        };
        let [first, mut end, step] = [first, last, step].map(|bits| dialect.literal(ty, bits));
        if let (true, Some(&term), Some(&lane)) = (body.interface.is_counted, read.last(), lanes.last()) {
            let whole = &self.texts[term];
            end = if self.terms[term].shape.lanes == 1 {
                whole.code.clone()
            } else {
                whole.member(&LANES[lane].to_string()).code
            };
        }
        let declaration = dialect.variable(&counter, self.printer.type_name(Shape::scalar(ty)), &first);
        let head = format!("for ({} {counter} < {end}; {counter} += {step})", declaration.trim_end());

        let mut places: Vec<Place> =
            names.iter().zip(&groups).flat_map(|(name, group)| Place::all(name, group.1)).collect();
        places.extend(read.iter().zip(lanes).map(|(&term, &lane)| Place {
            code: self.texts[term].code.clone(),
            shape: self.terms[term].shape,
            lane,
        }));
        let roots: Vec<Vec<Id>> =
            groups[carried.clone()].iter().map(|group| body.results[group.0.clone()].to_vec()).collect();
        let (mut run, nexts) =
            Block::print(self.printer, &body.graph, &roots, &|kind| local(&places, kind), Some(names[carried].into()));
        run.update(nexts);
        self.lines += &format!("{head} {{\n{}}}\n", indent(&run.lines));
        self.printer.names.close(outer);
        names.into_iter().map(Text::atom).collect()
    }

    /// Gives each variable its next value, as if all at once.
    fn update(&mut self, nexts: Vec<usize>) {
        let mut pending: Vec<(String, usize)> = self.carried.iter().cloned().zip(nexts).collect();
        pending.retain(|(name, next)| *name != self.texts[*next].code);
        while !pending.is_empty() {
            let is_read =
                |name: &str| pending.iter().any(|(other, next)| other != name && self.texts[*next].mentions(name));
            let Some(ready) = pending.iter().position(|(name, _)| !is_read(name)) else {
                pending.iter().for_each(|&(_, next)| self.store(next));
                continue;
            };
            let (name, next) = pending.remove(ready);
            let (term, text) = (&self.terms[next], &self.texts[next].code);
            let operator = match term.what {
                What::Form(Form::Op(Op::Add | Op::UintAdd)) => "+",
                What::Form(Form::Op(Op::Sub)) => "-",
                What::Form(Form::Op(Op::Mul | Op::UintMul)) => "*",
                _ => "",
            };
            let operand = |at: usize| &self.texts[term.operands[at]].code;
            self.lines += &match operator {
                "+" | "-" | "*" if !self.is_free[next] && *operand(0) == name => {
                    format!("{name} {operator}= {};\n", operand(1))
                }
                "+" | "*" if !self.is_free[next] && *operand(1) == name => {
                    format!("{name} {operator}= {};\n", operand(0))
                }
                _ => format!("{name} = {text};\n"),
            };
        }
    }
}

/// The place of one of a body's parameters.
pub fn local(places: &[Place], kind: &Kind) -> Place {
    match kind {
        Kind::Local { index, .. } => places[*index as usize].clone(),
        other => unreachable!("a closed body holds no {other:?}"),
    }
}
