//! The parsed form of an adventure's scripts, with every name resolved to its variable.
//!
//! It is flat lists that refer to each other by index. A tree could be deep enough to overflow the
//! stack when it is walked or dropped.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::source::{Source, Span};

#[derive(Default)]
pub struct Program {
    /// The top level of each file counts as a function.
    pub functions: Vec<Function>,
    pub variables: Vec<Variable>,
    pub globals: BTreeMap<String, usize>,
    pub uses: Vec<Use>,
    pub assignments: Vec<Assignment>,
    pub literals: Vec<Literal>,
    /// The comments in the author's files, without those of the standard library.
    pub comments: Vec<Span>,
    /// Whether the parser had to skip any tokens.
    pub is_incomplete: bool,
}

pub struct Function {
    pub source: Arc<Source>,
    pub is_library: bool,
    pub parent: Option<usize>,
    /// The offset in its file just after its parameters.
    pub start: usize,
    /// The variable or table key that it is assigned to.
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
    /// The function that declares it. `None` for a global.
    pub function: Option<usize>,
    /// Its first value.
    pub value: Expression,
    /// How many times it is assigned, counting its declaration.
    pub assignments: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expression {
    Literal(usize),
    /// The value that a use reads, or that its call returns.
    Use(usize),
    Function(usize),
    Table,
    /// The parameter at this index, of the function that declares the variable.
    Parameter(usize),
    Other,
}

/// A name with the keys after it, such as `world.orc.health`, and what is done with that.
pub struct Use {
    /// `None` if the path starts from the result of a call or a bracketed expression.
    pub variable: Option<usize>,
    pub span: Span,
    pub steps: Vec<Step>,
    pub role: Role,
    pub function: usize,
    /// The call among whose arguments it is written.
    pub call: Option<usize>,
}

/// One key in a path, such as `.health` or `["orc"]`.
pub struct Step {
    /// `None` if the key is computed.
    pub key: Option<String>,
    pub span: Span,
    /// The offset of its `.`, `:` or `[`.
    pub operator_offset: usize,
}

/// One target of an assignment, or of a statement such as `function a.b() … end`.
pub struct Assignment {
    /// An index into [`Program::uses`].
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
    /// Whether it may be only part of a string: it is joined with `..`, or contains a `%`.
    pub is_fragment: bool,
    pub is_key: bool,
    /// Whether it is inside a table field named `data`.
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
    pub fn is_author_code(&self, function: usize) -> bool {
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
