//! Parses a script into a [`Program`], skipping any token that it cannot parse.
//!
//! Only the lexer is full_moon's. Its parser (3.0, release build) cannot take this one's place:
//!
//! - It has no depth limit, and a stack overflow aborts the process. 190 nested `do` blocks, which
//!   Lua accepts, overflow a 2 MB stack. A valid sum of 300,000 terms overflows 8 MB, as do 5,000
//!   unclosed `{`.
//! - It rejects valid Lua 5.4: an empty statement (`;;`), and anything after `break` in the same
//!   block, such as `break ::continue::`.
//! - One half-typed statement, such as `world.x`, makes it drop the whole enclosing handler, which
//!   is where the editor needs completions.
//!
//! Speed is not the reason: it parses 1 MB in 130 ms, of which lexing is 60 ms.

use std::collections::HashMap;
use std::sync::Arc;

use super::program::{
    Assignment, Expression, Function, Literal, Name, Program, Role, Step, Use, Variable,
};
use crate::source::{Source, Span, Token, TokenKind, Tokens};

const OPERATORS: [&str; 21] = [
    "+", "-", "*", "/", "//", "%", "^", "..", "==", "~=", "<", "<=", ">", ">=", "and", "or", "&",
    "|", "~", "<<", ">>",
];

/// Bounds the recursion. Lua's own limit on nesting is lower, so no valid script reaches this.
const MAX_DEPTH: usize = 400;

pub fn parse(program: &mut Program, source: &Arc<Source>, is_library: bool) {
    let Tokens { code, comments, .. } = source.lua_tokens();
    if !is_library {
        program.comments.extend(comments.iter().map(|range| source.span(range.clone())));
    }
    let function = program.functions.len();
    let top = Function {
        source: source.clone(),
        is_library,
        parent: None,
        start: 0,
        name: None,
        call: None,
    };
    program.functions.push(top);
    let scope = HashMap::new();
    let declared = Vec::new();
    let mut parser = Parser {
        program,
        source,
        tokens: code,
        at: 0,
        depth: 0,
        function,
        call: None,
        is_in_data: false,
        scope,
        declared,
    };
    while parser.at < code.len() {
        parser.block();
        parser.skip_if_stalled(parser.at);
    }
}

struct Parser<'a> {
    program: &'a mut Program,
    source: &'a Arc<Source>,
    tokens: &'a [Token],
    at: usize,
    depth: usize,
    function: usize,
    call: Option<usize>,
    is_in_data: bool,
    /// The locals of each name that are in scope, the innermost last.
    scope: HashMap<&'a str, Vec<usize>>,
    declared: Vec<&'a str>,
}

impl<'a> Parser<'a> {
    fn is(&self, ahead: usize, text: &str) -> bool {
        self.tokens.get(self.at + ahead).is_some_and(|token| token.is(text))
    }

    fn is_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(0, text))
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_next = self.is(0, text);
        self.at += usize::from(is_next);
        is_next
    }

    fn take(&mut self, kind: TokenKind) -> Option<&'a Token> {
        let token = self.tokens.get(self.at).filter(|token| token.kind == kind)?;
        self.at += 1;
        Some(token)
    }

    /// Skips one token if parsing has not advanced since `start`, so that every loop ends.
    fn skip_if_stalled(&mut self, start: usize) {
        if self.at == start && start < self.tokens.len() {
            self.at += 1;
            self.program.is_incomplete = true;
        }
    }

    fn span(&self, token: &Token) -> Span {
        self.source.span(token.range.clone()).narrowed_to(&token.text)
    }

    fn scoped(&mut self, parse: impl FnOnce(&mut Self)) {
        let outer = self.declared.len();
        parse(self);
        for name in self.declared.split_off(outer) {
            self.scope.get_mut(name).and_then(Vec::pop);
        }
    }

    /// Runs `parse` one level deeper. At the depth limit, it abandons the rest of the file.
    fn nested<T>(&mut self, parse: fn(&mut Self) -> T) -> Option<T> {
        if self.depth == MAX_DEPTH {
            self.at = self.tokens.len();
            self.program.is_incomplete = true;
            return None;
        }
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        Some(result)
    }

    /// Whether `text` comes directly before the token that was just consumed.
    fn follows(&self, text: &str) -> bool {
        self.at
            .checked_sub(2)
            .and_then(|at| self.tokens.get(at))
            .is_some_and(|token| token.is(text))
    }

    fn declare(&mut self, name: &'a str, value: Expression) -> usize {
        let variable = self.program.variables.len();
        let function = Some(self.function);
        self.program.variables.push(Variable {
            name: name.into(),
            function,
            value,
            assignments: 1,
        });
        self.scope.entry(name).or_default().push(variable);
        self.declared.push(name);
        self.name_function(value, Some(Name::Variable(variable)));
        variable
    }

    fn variable(&mut self, name: &str) -> usize {
        if let Some(&local) = self.scope.get(name).and_then(|locals| locals.last()) {
            return local;
        }
        let Program { globals, variables, .. } = self.program;
        *globals.entry(name.into()).or_insert_with(|| {
            variables.push(Variable {
                name: name.into(),
                function: None,
                value: Expression::Other,
                assignments: 0,
            });
            variables.len() - 1
        })
    }

    fn name_function(&mut self, value: Expression, name: Option<Name>) {
        if let Expression::Function(function) = value {
            self.program.functions[function].name = name;
        }
    }

    fn block(&mut self) {
        while self.at < self.tokens.len() && !self.is_any(&["end", "else", "elseif", "until"]) {
            let start = self.at;
            self.nested(Self::statement);
            self.skip_if_stalled(start);
        }
    }

    fn statement(&mut self) {
        let Some(first) = self.tokens.get(self.at) else { return };
        if self.eat("local") {
            self.local();
        } else if self.eat("function") {
            let target = self.suffixed(false);
            let is_method = self.follows(":");
            let function = self.body(is_method);
            self.assign(first, target, function);
        } else if self.eat("if") {
            self.conditional();
        } else if self.eat("while") {
            self.expression();
        } else if self.eat("do") {
            self.scoped(Self::block);
            self.eat("end");
        } else if self.eat("for") {
            let names = self.names();
            self.at += 1;
            self.expressions();
            self.scoped(|parser| {
                names.iter().for_each(|name| _ = parser.declare(name, Expression::Other));
                parser.nested(Self::statement);
            });
        } else if self.eat("repeat") {
            self.scoped(|parser| {
                parser.block();
                parser.eat("until");
                parser.expression();
            });
        } else if self.eat("return") {
            self.expressions();
        } else if self.eat("goto") {
            self.take(TokenKind::Name);
        } else if self.eat("::") {
            self.take(TokenKind::Name);
            self.eat("::");
        } else if !self.eat(";") && !self.eat("break") {
            self.assignment_or_call(first);
        }
    }

    fn conditional(&mut self) {
        loop {
            self.expression();
            self.eat("then");
            self.scoped(Self::block);
            if !self.eat("elseif") {
                break;
            }
        }
        if self.eat("else") {
            self.scoped(Self::block);
        }
        self.eat("end");
    }

    fn local(&mut self) {
        if self.eat("function") {
            let Some(name) = self.take(TokenKind::Name) else { return };
            self.declare(&name.text, Expression::Other);
            let variable = self.variable(&name.text);
            let function = self.body(false);
            return self.name_function(function, Some(Name::Variable(variable)));
        }
        let names = self.names();
        let values = if self.eat("=") { self.expressions() } else { Vec::new() };
        for (index, name) in names.into_iter().enumerate() {
            self.declare(name, values.get(index).copied().unwrap_or(Expression::Other));
        }
    }

    fn names(&mut self) -> Vec<&'a str> {
        let mut names = Vec::new();
        while let Some(name) = self.take(TokenKind::Name) {
            names.push(name.text.as_str());
            // `<const>` or `<close>`.
            self.at += if self.is(0, "<") { 3 } else { 0 };
            if !self.eat(",") {
                break;
            }
        }
        names
    }

    fn assignment_or_call(&mut self, first: &Token) {
        let mut targets = vec![self.suffixed(true)];
        while self.eat(",") {
            targets.push(self.suffixed(true));
        }
        if self.eat("=") {
            let values = self.expressions();
            for (index, target) in targets.into_iter().enumerate() {
                self.assign(first, target, values.get(index).copied().unwrap_or(Expression::Other));
            }
        } else if let Expression::Use(call) = targets[0]
            && let Role::Call { is_statement, .. } = &mut self.program.uses[call].role
        {
            *is_statement = true;
        }
    }

    /// `first` is the statement's first token.
    fn assign(&mut self, first: &Token, target: Expression, value: Expression) {
        let Expression::Use(target) = target else { return };
        self.program.assignments.push(Assignment {
            target,
            statement: first.range.start,
            is_function_statement: first.is("function"),
        });
        let target = &mut self.program.uses[target];
        target.role = Role::Write(value);
        if let Some(variable) = target.variable.filter(|_| target.steps.is_empty()) {
            let variable = &mut self.program.variables[variable];
            variable.assignments += 1;
            if variable.assignments == 1 {
                variable.value = value;
            }
        }
        let name = target.name();
        self.name_function(value, name);
    }

    fn body(&mut self, is_method: bool) -> Expression {
        let function = self.program.functions.len();
        let outer = (self.function, self.call.take());
        let is_library = !self.program.is_author_code(outer.0);
        let source = self.source.clone();
        let parent = Some(outer.0);
        self.program.functions.push(Function {
            source,
            is_library,
            parent,
            start: 0,
            name: None,
            call: outer.1,
        });
        self.function = function;
        self.scoped(|parser| {
            parser.eat("(");
            let names = is_method.then_some("self").into_iter().chain(parser.names());
            for (index, name) in names.enumerate() {
                parser.declare(name, Expression::Parameter(index));
            }
            parser.eat("...");
            let closing_bracket = parser.tokens.get(parser.at);
            parser.program.functions[function].start =
                closing_bracket.map_or(0, |token| token.range.end);
            parser.eat(")");
            parser.block();
            parser.eat("end");
        });
        (self.function, self.call) = outer;
        Expression::Function(function)
    }

    fn expressions(&mut self) -> Vec<Expression> {
        let mut all = vec![self.expression()];
        while self.eat(",") {
            all.push(self.expression());
        }
        all
    }

    /// Ignores precedence, since expressions are never evaluated.
    fn expression(&mut self) -> Expression {
        let mut is_single_operand = true;
        loop {
            while self.is_any(&["not", "-", "#", "~"]) {
                self.at += 1;
                is_single_operand = false;
            }
            let operand = self.nested(Self::operand).unwrap_or(Expression::Other);
            if !self.is_any(&OPERATORS) {
                return if is_single_operand { operand } else { Expression::Other };
            }
            self.at += 1;
            is_single_operand = false;
        }
    }

    fn operand(&mut self) -> Expression {
        if let Some(string) = self.take(TokenKind::String) {
            self.literal(string)
        } else if self.eat("function") {
            self.body(false)
        } else if self.is(0, "{") {
            self.table()
        } else if self.is_any(&["nil", "true", "false", "..."]) {
            self.at += 1;
            Expression::Other
        } else if self.take(TokenKind::Number).is_some() {
            Expression::Other
        } else {
            self.suffixed(true)
        }
    }

    /// `token` has just been taken.
    fn literal(&mut self, token: &Token) -> Expression {
        let is_joined = self.is(0, "..") || self.follows("..");
        self.program.literals.push(Literal {
            text: token.text.clone(),
            span: self.span(token),
            function: self.function,
            call: self.call,
            is_fragment: is_joined || token.text.contains('%'),
            is_key: !token.is_string(),
            is_in_data: self.is_in_data,
        });
        Expression::Literal(self.program.literals.len() - 1)
    }

    fn table(&mut self) -> Expression {
        self.eat("{");
        while self.at < self.tokens.len() && !self.eat("}") {
            let start = self.at;
            let was_in_data = self.is_in_data;
            let key = if self.is(1, "=") { self.take(TokenKind::Name) } else { None };
            if let Some(key) = key {
                self.literal(key);
                self.is_in_data |= key.text == "data";
            } else if self.eat("[") {
                self.expression();
                self.eat("]");
            }
            self.eat("=");
            let value = self.expression();
            self.name_function(value, key.map(|key| Name::Key(key.text.clone())));
            _ = self.eat(",") || self.eat(";");
            self.skip_if_stalled(start);
            self.is_in_data = was_in_data;
        }
        Expression::Table
    }

    /// A name or a bracketed expression, followed by any number of keys and calls.
    fn suffixed(&mut self, takes_calls: bool) -> Expression {
        let Some(first) = self.tokens.get(self.at) else { return Expression::Other };
        let variable = self.take(TokenKind::Name).map(|name| self.variable(&name.text));
        if variable.is_none() {
            if !self.eat("(") {
                return Expression::Other;
            }
            self.expression();
            self.eat(")");
        }
        let mut current = self.begin_use(variable, first);
        loop {
            let is_called = matches!(self.program.uses[current].role, Role::Call { .. });
            let is_string = self.tokens.get(self.at).is_some_and(Token::is_string);
            if let Some(step) = self.step() {
                if is_called {
                    current = self.begin_use(None, first);
                }
                self.program.uses[current].steps.push(step);
            } else if takes_calls && (is_string || self.is_any(&["(", "{"])) {
                // The table in `weapon "wand" { … }` counts as an argument of `weapon`.
                let mut given = self.arguments(current);
                match &mut self.program.uses[current].role {
                    Role::Call { arguments, .. } => arguments.append(&mut given),
                    role => *role = Role::Call { arguments: given, is_statement: false },
                }
            } else {
                return Expression::Use(current);
            }
        }
    }

    fn begin_use(&mut self, variable: Option<usize>, first: &Token) -> usize {
        let span = self.span(first);
        let function = self.function;
        let call = self.call;
        self.program.uses.push(Use {
            variable,
            span,
            steps: Vec::new(),
            role: Role::Read,
            function,
            call,
        });
        self.program.uses.len() - 1
    }

    fn step(&mut self) -> Option<Step> {
        let operator = self.tokens.get(self.at)?;
        if self.eat(".") || self.eat(":") {
            let key = self.take(TokenKind::Name)?;
            return Some(Step {
                key: Some(key.text.clone()),
                span: self.span(key),
                operator_offset: operator.range.start,
            });
        }
        if !self.eat("[") {
            return None;
        }
        let key = if self.is(1, "]") { self.take(TokenKind::String) } else { None };
        if key.is_none() {
            self.expression();
        }
        self.eat("]");
        Some(Step {
            key: key.map(|key| key.text.clone()),
            span: self.span(key.unwrap_or(operator)),
            operator_offset: operator.range.start,
        })
    }

    fn arguments(&mut self, call: usize) -> Vec<Expression> {
        let outer = self.call.replace(call);
        let arguments = match self.eat("(") {
            true if self.eat(")") => Vec::new(),
            true => {
                let all = self.expressions();
                self.eat(")");
                all
            }
            false => vec![self.operand()],
        };
        self.call = outer;
        arguments
    }
}
