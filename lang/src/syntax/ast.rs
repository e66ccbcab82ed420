//! The syntax tree.

use std::sync::{Arc, OnceLock};

use crate::source::Span;

pub type Name = Arc<str>;

#[derive(Clone, Debug)]
pub struct Ident {
    pub name: Name,
    pub span: Span,
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum ExprKind {
    /// `whole` is its exact value as a uint, which the float may have rounded.
    Number {
        value: f32,
        whole: Option<u32>,
    },
    Uint(u32),
    Bool(bool),
    /// sRGB bytes.
    Color([u8; 4]),
    String(Name),
    Name(Name),
    Parens(Box<Expr>),
    List(Vec<Expr>),
    Record(Vec<(Ident, Expr)>),
    Block(Vec<Stmt>),
    Unary(UnaryOp, Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// Also `c ? a : b`.
    If {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Option<Box<Expr>>,
    },
    /// Also `x |> f(a)`.
    Call(Box<Expr>, Vec<Argument>),
    Member(Box<Expr>, Ident),
    Index(Box<Expr>, Box<Expr>),
    Function(Arc<Function>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Plus,
    Minus,
    Not,
    Complement,
}

#[derive(Clone, Copy, Debug)]
pub struct Operator {
    pub op: BinaryOp,
    pub span: Span,
}

macro_rules! binary_operators {
    ($($(#[$doc:meta])* $op:ident $symbol:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum BinaryOp { $($(#[$doc])* $op,)* }

        impl BinaryOp {
            pub fn symbol(self) -> &'static str {
                match self { $(BinaryOp::$op => $symbol,)* }
            }

            pub fn from_symbol(symbol: &str) -> Option<BinaryOp> {
                match symbol { $($symbol => Some(BinaryOp::$op),)* _ => None }
            }
        }
    };
}

binary_operators! {
    Add "+" Sub "-" Mul "*" Div "/" Mod "%"
    BitAnd "&" BitOr "|" BitXor "^" ShiftLeft "<<" ShiftRight ">>"
    Less "<" LessEqual "<=" Greater ">" GreaterEqual ">=" Equal "==" NotEqual "!="
    And "&&" Or "||" Sample "@"
    /// Left in the tree only where no call follows it, which is an error.
    Pipe "|>"
}

impl BinaryOp {
    pub fn is_arithmetic(self) -> bool {
        use BinaryOp::*;
        matches!(self, Add | Sub | Mul | Div | Mod)
    }

    pub fn is_bitwise(self) -> bool {
        use BinaryOp::*;
        matches!(self, BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight)
    }

    pub fn is_ordering(self) -> bool {
        use BinaryOp::*;
        matches!(self, Less | LessEqual | Greater | GreaterEqual)
    }

    pub fn is_equality(self) -> bool {
        matches!(self, BinaryOp::Equal | BinaryOp::NotEqual)
    }
}

#[derive(Debug)]
pub struct Argument {
    pub name: Option<Ident>,
    pub value: Expr,
}

#[derive(Debug)]
pub struct Function {
    pub name: Option<Ident>,
    /// From `fn` to the end of the parameters and result type.
    pub signature: Span,
    pub parameters: Vec<Parameter>,
    pub result: Option<Annotation>,
    /// Absent from the library's natives.
    pub body: Option<Expr>,
    /// `kernel fn`, in the library: calls keep the body whole.
    pub kernel: bool,
    /// Every name written in it, which covers all that it can capture. Found on first use, where the
    /// work is counted: doing it for each of many nested functions would be quadratic.
    pub mentions: OnceLock<Vec<Name>>,
}

#[derive(Debug)]
pub struct Parameter {
    pub name: Ident,
    pub hold: bool,
    /// `...name` collects the remaining positional arguments in a list.
    pub rest: bool,
    pub annotation: Option<Annotation>,
    pub default: Option<Expr>,
}

/// Alternatives joined by `|`: type names, and strings in their quotes.
#[derive(Debug)]
pub struct Annotation {
    pub options: Vec<Ident>,
}

#[derive(Debug)]
pub struct Range {
    pub start: Expr,
    pub end: Expr,
    pub inclusive: bool,
}

#[derive(Debug)]
pub struct Param {
    pub name: Ident,
    pub annotation: Option<Annotation>,
    pub default: Expr,
    pub range: Option<Range>,
    pub step: Option<Expr>,
}

#[derive(Debug)]
pub struct Loop {
    pub counter: Ident,
    pub range: Range,
    pub body: Vec<Stmt>,
}

#[derive(Debug)]
pub struct Assign {
    /// A name, or members and indices of one.
    pub target: Expr,
    pub annotation: Option<Annotation>,
    pub operator: Option<Operator>,
    pub value: Expr,
}

#[derive(Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum StmtKind {
    /// Could not be parsed. Holds the name that it seemed to bind.
    Error(Option<Ident>),
    Expr(Expr),
    Assign(Box<Assign>),
    Function(Ident, Arc<Function>),
    For(Box<Loop>),
    Assert {
        condition: Expr,
        message: Option<Name>,
    },
    Out {
        name: Option<Ident>,
        value: Expr,
    },
    Param(Box<Param>),
    Use {
        path: Ident,
        alias: Option<Ident>,
    },
    Render(Vec<(Ident, Expr)>),
}

impl Expr {
    /// The name that assigning to this expression would bind.
    pub fn root(&self) -> Option<Ident> {
        let mut expr = self;
        loop {
            match &expr.kind {
                ExprKind::Name(name) => return Some(Ident { name: name.clone(), span: expr.span }),
                ExprKind::Member(whole, _) | ExprKind::Index(whole, _) => expr = whole,
                _ => return None,
            }
        }
    }

    /// The name that this expression ends in: `h` for both `h` and `m.h`.
    pub fn last_name(&self) -> Option<Ident> {
        match &self.kind {
            ExprKind::Name(_) => self.root(),
            ExprKind::Member(_, name) => Some(name.clone()),
            _ => None,
        }
    }

    /// The expression that gives a block its value, or else this one.
    pub fn last_expression(&self) -> &Expr {
        match &self.kind {
            ExprKind::Block(statements) => match statements.last() {
                Some(Stmt { kind: StmtKind::Expr(last), .. }) => last,
                _ => self,
            },
            _ => self,
        }
    }

    /// The operand that is written first, or last, in a run of arithmetic: `b` for the last of `-a * b`.
    pub fn outermost_term(&self, first: bool) -> &Expr {
        let mut term = self;
        loop {
            term = match &term.kind {
                ExprKind::Binary(_, left, _) if first => left,
                ExprKind::Binary(_, _, right) => right,
                ExprKind::Unary(_, operand) if !first => operand,
                _ => return term,
            };
        }
    }

    /// The exact value of a whole literal.
    pub fn whole_literal(&self) -> Option<u32> {
        match &self.kind {
            ExprKind::Number { whole, .. } => *whole,
            ExprKind::Parens(inner) => inner.whole_literal(),
            _ => None,
        }
    }
}

impl Stmt {
    /// The name that this statement binds.
    pub fn binds(&self) -> Option<Ident> {
        match &self.kind {
            StmtKind::Assign(assign) => match &assign.target.kind {
                ExprKind::Call(callee, _) => callee.root(),
                _ => assign.target.root(),
            },
            StmtKind::Function(name, _) => Some(name.clone()),
            StmtKind::Param(param) => Some(param.name.clone()),
            StmtKind::Error(name) | StmtKind::Out { name, .. } | StmtKind::Use { alias: name, .. } => name.clone(),
            _ => None,
        }
    }
}
