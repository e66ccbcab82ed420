//! Identifiers: the script's own, changed only as far as a language and the other names require.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Dialect;

/// WebGL refuses long identifiers, and nobody reads them.
const LONGEST: usize = 64;

/// These files are lists of words, with comments after `#`.
const GLSL_WORDS: &str = include_str!("reserved/glsl.txt");
const GODOT_WORDS: &str = include_str!("reserved/godot.txt");

#[derive(Default)]
pub struct Names {
    dialect: Dialect,
    prefix: String,
    /// What the language and its hosts define.
    reserved: FxHashSet<&'static str>,
    globals: Scope,
    /// The open blocks. Those before `first_visible` are of the functions that call this one.
    blocks: Vec<Scope>,
    first_visible: usize,
}

/// Each name, with the last number that was put after it.
type Scope = FxHashMap<String, usize>;

impl Names {
    pub fn new(dialect: Dialect, prefix: &str) -> Names {
        let listed =
            |text: &'static str| text.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
        let reserved = match dialect {
            Dialect::Wgsl => [naga::keywords::wgsl::RESERVED, naga::keywords::wgsl::BUILTIN_IDENTIFIERS].concat(),
            Dialect::Glsl => listed(GLSL_WORDS).collect(),
            Dialect::Godot => listed(GLSL_WORDS).chain(listed(GODOT_WORDS)).collect(),
        };
        Names { dialect, prefix: prefix.into(), reserved: reserved.into_iter().collect(), ..Names::default() }
    }

    /// For a function, a type or a uniform. It has the prefix, and no open block hides it.
    pub fn global(&mut self, wanted: &str) -> String {
        let name = self.unique(&format!("{}{wanted}", self.prefix), 0).0;
        self.globals.insert(name.clone(), 1);
        name
    }

    /// For a parameter or a variable of the innermost block.
    pub fn local(&mut self, wanted: &str) -> String {
        let (name, stem, number) = self.unique(wanted, self.first_visible);
        if let Some(block) = self.blocks.last_mut() {
            block.insert(name.clone(), 1);
            block.insert(stem, number);
        }
        name
    }

    /// For the members of one struct, which clash with keywords and each other but not with variables.
    pub fn members<S: AsRef<str>>(&self, wanted: impl IntoIterator<Item = S>) -> Vec<String> {
        let mut taken = FxHashSet::default();
        let member = |wanted: S| {
            let mut name = self.spelled(wanted.as_ref());
            let is_keyword =
                self.dialect.word(naga::keywords::wgsl::RESERVED.contains(&&*name), self.is_reserved(&name));
            let (stem, mut numbers) = (name.trim_end_matches('_').to_string(), 2..);
            if is_keyword || taken.contains(&name) {
                name = format!("{stem}_");
            }
            while !taken.insert(name.clone()) {
                name = format!("{stem}_{}", numbers.next().unwrap_or(0));
            }
            name
        };
        wanted.into_iter().map(member).collect()
    }

    /// Starts a function or a block in one, and returns what [`Names::close`] needs.
    pub fn open(&mut self, is_function: bool) -> usize {
        let outer = self.first_visible;
        if is_function {
            self.first_visible = self.blocks.len();
        }
        self.blocks.push(Scope::default());
        outer
    }

    pub fn close(&mut self, outer: usize) {
        self.blocks.pop();
        self.first_visible = outer;
    }

    /// A name that is free from the block `first` on, with the stem and the number that it is made of.
    fn unique(&self, wanted: &str, first: usize) -> (String, String, usize) {
        let mut stem = self.spelled(wanted);
        if self.is_reserved(&stem) {
            stem = format!("{}_", stem.trim_end_matches('_'));
        }
        let scopes = || self.blocks[first..].iter().chain([&self.globals]);
        let Some(&last) = scopes().filter_map(|scope| scope.get(&stem)).max() else { return (stem.clone(), stem, 1) };
        let bare = stem.trim_end_matches('_');
        let joint = if bare.len() == 1 { "" } else { "_" };
        let mut numbered = (last + 1..).map(|number| (format!("{bare}{joint}{number}"), number));
        let is_free = |name: &str| !self.is_reserved(name) && scopes().all(|scope| !scope.contains_key(name));
        let (name, number) = numbered.find(|(name, _)| is_free(name)).unwrap_or_default();
        (name, stem, number)
    }

    /// Hosts keep their macros and built-in variables in capitals.
    fn is_reserved(&self, name: &str) -> bool {
        let is_macro = self.dialect != Dialect::Wgsl && !name.contains(|c: char| c.is_lowercase());
        self.reserved.contains(name) || (is_macro && !name.ends_with('_'))
    }

    /// The name in the characters that the language takes, without the beginnings that it keeps for itself.
    fn spelled(&self, wanted: &str) -> String {
        let mut name = String::new();
        for c in wanted.chars().take(LONGEST) {
            match c {
                '_' if name.ends_with('_') => {}
                _ if c.is_ascii() || self.dialect == Dialect::Wgsl => name.push(c),
                _ => name += &format!("u{:04x}", u32::from(c)),
            }
        }
        let is_kept = ["gl_", "GL_", "webgl_"].iter().any(|start| name.starts_with(start));
        match name.chars().next() {
            Some('_') => format!("u{name}"),
            _ if is_kept && self.dialect != Dialect::Wgsl => format!("u_{name}"),
            Some('0'..='9') | None => format!("item{name}"),
            _ => name,
        }
    }
}
