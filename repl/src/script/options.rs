//! The script's `render` line, which holds the size, the seed, the time and tiling, so that they are saved with it.

use texloom_lang::editor::Role;

use super::{Line, Script};

fn options(line: &Line) -> Vec<(String, String)> {
    let Role::Render(options) = line.role() else { return Vec::new() };
    options.iter().map(|(name, value)| (name.clone(), line.code[line.within(value)].into())).collect()
}

fn code(options: &[(String, String)]) -> String {
    let options: Vec<String> = options.iter().map(|(name, value)| format!("{name}: {value}")).collect();
    format!("render {}", options.join(", "))
}

impl Script {
    /// An option's value, as written.
    pub fn option(&self, name: &str) -> Option<String> {
        self.lines.iter().flat_map(options).find(|option| option.0 == name).map(|option| option.1)
    }

    pub fn remove_option(&mut self, name: &str) {
        let mut orphaned = String::new();
        self.lines.retain_mut(|line| {
            let mut kept = options(line);
            if kept.extract_if(.., |option| option.0 == name).count() == 0 {
                return true;
            }
            line.recode(&code(&kept));
            if kept.is_empty() {
                orphaned += &line.above;
            }
            !kept.is_empty()
        });
        let first = self.lines.first_mut().map_or(&mut self.tail, |line| &mut line.above);
        first.insert_str(0, &orphaned);
    }

    /// Options that need none of the script's names share one line at the top.
    pub(super) fn merge_options(&mut self, mut line: Line) -> usize {
        let new = options(&line);
        let stands_alone = |line: &Line| line.statement.reads.is_empty() && matches!(line.role(), Role::Render(_));
        new.iter().for_each(|option| self.remove_option(&option.0));
        if !stands_alone(&line) {
            self.lines.push(line);
            return self.lines.len() - 1;
        }
        if let Some(index) = self.lines.iter().position(stands_alone) {
            let old = &mut self.lines[index];
            old.recode(&code(&[options(old), new].concat()));
            old.fresh = line.fresh;
            return index;
        }
        // A file's opening comment stays first.
        if let Some(first) = self.lines.first_mut().filter(|_| line.above.is_empty()) {
            line.above = std::mem::take(&mut first.above);
        }
        self.lines.insert(0, line);
        0
    }
}
