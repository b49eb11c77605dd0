//! Finding the variables and literals that get a register, before any instruction is made.

use crate::interpreter::program::Numbering;
use crate::interpreter::{Value, operators};
use crate::language::{Expr, ExprKind, Name, SessionVariable, Statement, StatementKind};

/// Each call copies them, so any further ones are loaded when they are needed.
const MOST_LITERALS: usize = 32;

#[derive(Default)]
pub struct Layout {
    pub variables: Numbering,
    pub literals: Vec<Value>,
    /// The most variables that the comprehensions of one expression have.
    pub own_names: usize,
    /// A function owns only what it sets. A statement borrows every variable that it names.
    pub borrows: bool,
}

/// The value of an expression that is written out in full.
pub fn literal(expr: &Expr) -> Option<Value> {
    match &expr.kind {
        ExprKind::Null => Some(Value::Null),
        ExprKind::Bool(truth) => Some((*truth).into()),
        ExprKind::Int(number) => Some(Value::Int(*number)),
        ExprKind::Decimal(number) => Some((*number).into()),
        ExprKind::Text(text) | ExprKind::Word(text) => Some(Value::text(&**text)),
        ExprKind::Negate(number) => operators::negate(&literal(number)?).ok(),
        ExprKind::List(items) => {
            Value::list(items.iter().map(literal).collect::<Option<_>>()?).ok()
        }
        _ => None,
    }
}

impl Layout {
    pub fn with(parameters: &[Name]) -> Self {
        let mut layout = Self::default();
        for name in parameters {
            layout.variables.number(name);
        }
        layout
    }

    pub fn add_statement(&mut self, statement: &Statement) {
        if let StatementKind::Def(_) = statement.kind {
            return;
        }
        for name in statement.kind.assigned() {
            self.variables.number(name);
        }
        statement.kind.arguments().into_iter().for_each(|expr| self.add_own_names(expr));
        statement.kind.expressions().into_iter().for_each(|expr| self.add_expression(expr));
        statement.kind.inner().into_iter().for_each(|inner| self.add_statement(inner));
    }

    pub fn add_expression(&mut self, expr: &Expr) {
        self.add_own_names(expr);
        self.add_operands(expr);
    }

    fn add_own_names(&mut self, expr: &Expr) {
        self.own_names = self.own_names.max(expr.walk().map(|part| part.own_names().len()).sum());
    }

    fn add_operands(&mut self, expr: &Expr) {
        match (&expr.kind, literal(expr)) {
            (ExprKind::Name(name), _) => self.add_read(name),
            (_, Some(Value::List(_))) => {}
            (_, Some(value)) => {
                if self.literals.len() < MOST_LITERALS && self.find_literal(&value).is_none() {
                    self.literals.push(value);
                }
            }
            (_, None) => expr.parts().into_iter().for_each(|part| self.add_operands(part)),
        }
    }

    fn add_read(&mut self, name: &Name) {
        if self.borrows && SessionVariable::named(name.as_str()).is_none() {
            self.variables.number(name);
        }
    }

    /// `1`, `1.0` and `true` are equal, as are `0.0` and `-0.0`, but each needs its own register.
    pub fn find_literal(&self, value: &Value) -> Option<usize> {
        let form =
            |value: &Value| (std::mem::discriminant(value), value.decimal().map(f64::to_bits));
        self.literals
            .iter()
            .position(|known| form(known) == form(value) && operators::equal(known, value))
    }
}
