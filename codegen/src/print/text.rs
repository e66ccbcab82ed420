//! Expressions as text, with the parentheses that WGSL demands. It is the strictest of the languages.

/// The characters in one expression. That also bounds its nesting, on which naga's parser recurses.
pub const LONGEST: usize = 96;

/// How tightly an expression holds together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Choice,
    Logic,
    Bits,
    Comparison,
    Shift,
    Sum,
    Product,
    Prefix,
    Atom,
}

#[derive(Clone, Debug)]
pub struct Text {
    pub code: String,
    level: Level,
    /// Its outermost infix operator, if it has one.
    operator: &'static str,
}

impl Text {
    /// A name, a number or a call.
    pub fn atom(code: impl Into<String>) -> Text {
        let code = code.into();
        Text { level: if code.starts_with('-') { Level::Prefix } else { Level::Atom }, code, operator: "" }
    }

    fn at_least(&self, level: Level) -> String {
        if self.level >= level { self.code.clone() } else { format!("({})", self.code) }
    }

    pub fn prefix(operator: &str, operand: &Text) -> Text {
        Text { code: format!("{operator}{}", operand.at_least(Level::Atom)), level: Level::Prefix, operator: "" }
    }

    /// Arithmetic keeps its order, so `a + (b + c)` keeps its parentheses.
    pub fn infix(left: &Text, operator: &'static str, right: &Text) -> Text {
        use Level::*;
        let (level, chains, operand) = match operator {
            "*" | "/" => (Product, left.level == Product, Prefix),
            "+" | "-" => (Sum, left.level == Sum, Product),
            "<<" | ">>" => (Shift, false, Prefix),
            "&" | "|" | "^" => (Bits, left.operator == operator, Prefix),
            "&&" | "||" => (Logic, left.operator == operator, Comparison),
            _ => (Comparison, false, Sum),
        };
        let left = left.at_least(if chains { level } else { operand });
        Text { code: format!("{left} {operator} {}", right.at_least(operand)), level, operator }
    }

    pub fn choice(condition: &Text, yes: &Text, no: &Text) -> Text {
        let code = format!("{} ? {} : {}", condition.at_least(Level::Logic), yes.at_least(Level::Logic), no.code);
        Text { code, level: Level::Choice, operator: "" }
    }

    pub fn call(function: &str, arguments: &[&Text]) -> Text {
        // WGSL would read `a < b, c > d` as a template.
        let argument = |(index, text): (usize, &&Text)| match text.level {
            Level::Comparison | Level::Logic if index + 1 < arguments.len() => text.at_least(Level::Atom),
            _ => text.code.clone(),
        };
        Text::atom(format!("{function}({})", arguments.iter().enumerate().map(argument).collect::<Vec<_>>().join(", ")))
    }

    /// A struct's constructor, with a line for each member if they do not fit on one.
    pub fn structure(ty: &str, members: &[Text]) -> Text {
        let whole = Text::call(ty, &members.iter().collect::<Vec<_>>());
        let lines: Vec<String> = members.iter().map(|member| member.at_least(Level::Shift)).collect();
        if whole.code.len() <= LONGEST { whole } else { Text::atom(format!("{ty}(\n    {})", lines.join(",\n    "))) }
    }

    pub fn member(&self, name: &str) -> Text {
        Text::atom(format!("{}.{name}", self.at_least(Level::Atom)))
    }

    /// Whether it reads a variable.
    pub fn mentions(&self, name: &str) -> bool {
        self.code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
    }
}
