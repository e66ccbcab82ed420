//! Where a new statement goes, and which lines it takes the place of.
//!
//! Two things hold afterwards. The name has the value that was just typed, with every name in it meaning what it means
//! at the end of the script. And no other line reads anything but what it read before, or the new value.

use texloom_lang::editor::{self, Role};

use super::{Focus, Line, Script};

impl Script {
    /// Takes in the statements of one entry. `notes` gets whatever the user could not have guessed.
    pub fn enter(&mut self, mut lines: Vec<Line>, tail: &str, notes: &mut Vec<String>) -> Focus {
        let bare = lines.pop_if(|last| matches!(last.role(), Role::Expression(_)));
        if let Some(first) = lines.first_mut() {
            first.above.insert_str(0, &std::mem::take(&mut self.tail));
        }
        self.tail += tail;
        let has_output = lines.iter().any(|line| line.output().is_some());
        let mut last = None;
        for line in lines {
            last = Some(self.place(line, notes));
        }
        match (bare, last) {
            (Some(bare), _) => Focus::Value(bare.into()),
            _ if has_output => Focus::Outputs,
            (None, last) => last.map_or(Focus::Nothing, |index| self.follow(index)),
        }
    }

    /// Gives the position at which the line ends up.
    fn place(&mut self, line: Line, notes: &mut Vec<String>) -> usize {
        if let Role::Render(_) = line.role() {
            return self.merge_options(line);
        } else if line.is_plain_use() {
            return self.place_use(line);
        }
        let name = line.output().or(line.statement.binds.first().map(String::as_str)).map(String::from);
        let is_out = line.output().is_some();
        let is_old_output =
            |old: &Line| old.fresh.is_none() && old.output().is_some() && old.output() == name.as_deref();
        // An `out` that merely names something else, as `out m.h` does, has nothing to do with a plain `h = ...`.
        let emits_name = |old: &Line| old.output().is_some_and(|name| old.binds(name) || old.code[3..].trim() == name);
        let was_out = self.lines.iter().position(|old| is_old_output(old) && (is_out || emits_name(old)));
        was_out.into_iter().for_each(|index| self.stop_emitting(index));

        let index = self.bind(line, notes);
        match name.filter(|_| was_out.is_some() && !is_out) {
            Some(name) => self.emit(index, &name),
            None => index,
        }
    }

    fn stop_emitting(&mut self, index: usize) {
        let line = &mut self.lines[index];
        if line.statement.binds.is_empty() {
            self.lines.remove(index);
        } else {
            let binding = line.code["out".len()..].trim_start().to_string();
            line.recode(&binding);
        }
    }

    /// An output stays one when its name is bound again, and has the new value.
    fn emit(&mut self, index: usize, name: &str) -> usize {
        if *self.lines[index].role() == Role::Binding {
            let code = format!("out {}", self.lines[index].code);
            self.lines[index].recode(&code);
        } else {
            self.lines.splice(index + 1..index + 1, Line::of(&format!("out {name}")));
        }
        index
    }

    fn bind(&mut self, line: Line, notes: &mut Vec<String>) -> usize {
        let Some(name) = line.statement.binds.first().cloned() else { return self.append(line) };
        let is_bound = self.lines.iter().any(|old| old.binds(&name));
        let definition = self.definition(&name).or_else(|| self.lines.iter().position(|old| old.binds(&name)));
        // The lines of one entry mean what they would in a file.
        let in_this_entry = self.lines.iter().any(|old| old.fresh.is_some() && old.reads_from(&line));
        let start = match definition {
            _ if !line.defines(&name) => None,
            Some(index) if !self.lines[index..].iter().any(|old| old.fresh.is_some() && old.binds(&name)) => {
                Some(index).filter(|_| self.lines[index].defines(&name) || editor::is_library_value(&name))
            }
            // `vein = red` changes the marble that used the library's.
            None if editor::is_library_value(&name) && !in_this_entry => {
                self.lines.iter().position(|old| old.reads_from(&line))
            }
            _ => None,
        };
        if let Some(index) = start.and_then(|start| self.replace(start, &line, &name, notes)) {
            return index;
        }
        let keeps_old = |old: &&Line| old.fresh.is_none() && old.reads_from(&line) && !old.binds(&name);
        let since = self.lines.iter().rposition(|old| old.binds(&name)).map_or(0, |index| index + 1);
        if is_bound && self.lines[since..].iter().any(|old| keeps_old(&old)) {
            notes.push(format!("added at the end, so the lines above keep the earlier `{name}`"));
        }
        self.append(line)
    }

    fn append(&mut self, line: Line) -> usize {
        self.lines.push(line);
        self.lines.len() - 1
    }

    /// Puts `line` at `start`, in place of the lines from there on that bind `name`. The later lines that it needs move
    /// above it. That fails if one of them needs the old value.
    fn replace(&mut self, start: usize, line: &Line, name: &str, notes: &mut Vec<String>) -> Option<usize> {
        let binds_only_name = |old: &Line| {
            old.binds(name) && old.statement.binds.iter().all(|other| other == name || self.definition(other).is_none())
        };
        let (replaced, rest): (Vec<Line>, Vec<Line>) = self.lines[start..].iter().cloned().partition(binds_only_name);
        let (mut needed, mut below) = (Vec::<Line>::new(), Vec::new());
        for old in rest.into_iter().rev() {
            if !line.reads_from(&old) && !needed.iter().any(|later| old.must_precede(later)) {
                below.push(old);
            } else if old.reads_from(line) || old.binds(name) {
                return None;
            } else {
                needed.push(old);
            }
        }
        let mut line = line.clone();
        if let Some(first) = replaced.first() {
            line.above = if line.above.trim().is_empty() { first.above.clone() } else { line.above };
        }
        let is_param = |line: &Line| matches!(line.role(), Role::Param(_));
        let surprising = |(index, old): &(usize, &Line)| *index > 0 || (is_param(old) && !is_param(&line));
        notes.extend(
            replaced
                .iter()
                .enumerate()
                .filter(surprising)
                .map(|(_, old)| format!("this also takes the place of `{}`; `:undo` brings it back", old.headline())),
        );
        let index = start + needed.len();
        self.lines.splice(start.., needed.into_iter().rev().chain([line]).chain(below.into_iter().rev()));
        Some(index)
    }

    /// A `use` goes above the session's own names, which it would otherwise replace.
    fn place_use(&mut self, line: Line) -> usize {
        if let Some(index) = self.lines.iter().position(|old| old.is_plain_use() && old.role() == line.role()) {
            self.lines[index].fresh = line.fresh;
            return index;
        }
        let first_own = self.lines.iter().position(|old| !matches!(old.role(), Role::Use(_) | Role::Render(_)));
        let index = first_own.unwrap_or(self.lines.len());
        self.lines.insert(index, line);
        index
    }
}
