//! What an adventure's scripts say, with every name tied to its variable.
//!
//! This is flat lists and no tree, so that no script is long enough to overflow the stack.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::source::{Source, Span};

#[derive(Default)]
pub struct Program {
    /// Each file's top level is one too.
    pub functions: Vec<Function>,
    pub variables: Vec<Variable>,
    pub globals: BTreeMap<String, usize>,
    pub uses: Vec<Use>,
    pub assignments: Vec<Assignment>,
    pub literals: Vec<Literal>,
    /// The author's own.
    pub comments: Vec<Span>,
    /// Whether some of the text could not be made out.
    pub is_incomplete: bool,
}

pub struct Function {
    pub source: Arc<Source>,
    pub is_library: bool,
    pub parent: Option<usize>,
    /// The offset in its file just after its parameters.
    pub start: usize,
    /// What it is stored under.
    pub name: Option<Name>,
    /// The call among whose arguments it is written.
    pub call: Option<usize>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    Variable(usize),
    Key(String),
}

pub struct Variable {
    pub name: String,
    /// A global has none.
    pub function: Option<usize>,
    /// Its first value.
    pub value: Expression,
    /// Its declaration counts as one.
    pub assignments: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expression {
    Literal(usize),
    /// What a use reads, or what its call gives.
    Use(usize),
    Function(usize),
    Table,
    /// The parameter in this place of the variable's own function.
    Parameter(usize),
    Other,
}

/// A name with the keys after it, such as `world.orc.health`, and what is done with that.
pub struct Use {
    /// Without one, it starts from what a call or brackets gave.
    pub variable: Option<usize>,
    pub span: Span,
    pub steps: Vec<Step>,
    pub role: Role,
    pub function: usize,
    /// The call among whose arguments it is written.
    pub call: Option<usize>,
}

pub struct Step {
    /// A computed one has none.
    pub key: Option<String>,
    pub span: Span,
    /// The offset of its `.`, `:` or `[`.
    pub opener: usize,
}

/// One target of an assignment, or of a statement such as `function a.b() … end`.
pub struct Assignment {
    /// A place in [`Program::uses`].
    pub target: usize,
    /// The offset at which its statement starts.
    pub statement: usize,
    pub is_function_statement: bool,
}

pub enum Role {
    Read,
    Write(Expression),
    Call { arguments: Vec<Expression>, is_statement: bool },
}

/// A string, or a key in a table constructor.
pub struct Literal {
    pub text: String,
    pub span: Span,
    pub function: usize,
    /// The call among whose arguments it is written.
    pub call: Option<usize>,
    /// Whether it is joined to something with `..`, or is a format.
    pub is_part: bool,
    pub is_key: bool,
    pub is_in_data: bool,
}

impl Use {
    pub fn arguments(&self) -> &[Expression] {
        if let Role::Call { arguments, .. } = &self.role { arguments } else { &[] }
    }

    pub fn is_write(&self) -> bool {
        matches!(self.role, Role::Write(_))
    }

    /// The name by which a function stored here would be found.
    pub fn name(&self) -> Option<Name> {
        match self.steps.last() {
            Some(step) => step.key.clone().map(Name::Key),
            None => self.variable.map(Name::Variable),
        }
    }
}

impl Program {
    pub fn is_authors(&self, function: usize) -> bool {
        !self.functions[function].is_library
    }

    pub fn literal(&self, expression: Option<&Expression>) -> Option<&Literal> {
        if let Expression::Literal(literal) = expression? {
            self.literals.get(*literal)
        } else {
            None
        }
    }
}
