//! Replacing what no roll can change by its value, so that a recording needs no variables.

use std::sync::Arc;

use super::CHANGING;
use crate::interpreter::{Data, EvalError, Failure, Interpreter, is_built_in};
use crate::language::{Expr, ExprKind, Name, parse_expression};
use crate::limits::Limit;
use crate::outcome::{Cause, Refusal};
use crate::session::{Session, conditions};
use crate::text::{Source, Span};

/// `locals` are the variables of the function that simulates.
pub fn filled_in(
    typed: &Expr,
    source: &Arc<Source>,
    locals: &[(Name, Data)],
    outer: &mut Interpreter,
    session: &Session,
) -> Result<Expr, Refusal> {
    let (mut names, mut values): (Vec<Name>, Vec<Data>) = locals.iter().cloned().unzip();
    for (name, value) in [("over", Data::Bool(false)), ("bought", Data::Int(0))] {
        if !names.contains(&Name::new(name)) {
            names.push(Name::new(name));
            values.push(value);
        }
    }
    let own_names = Vec::new();
    let mut filler = Filler { source, outer, session, names, values, own_names, bytes: 0 };
    let mut expr = typed.clone();
    if !filler.fill_in_constants(&mut expr)? {
        filler.fill_in(&mut expr)?;
    }
    Ok(expr)
}

struct Filler<'a> {
    source: &'a Arc<Source>,
    outer: &'a mut Interpreter,
    session: &'a Session,
    /// The variables of the function that simulates, and those of a game that has just begun.
    names: Vec<Name>,
    values: Vec<Data>,
    /// The variables of the comprehensions around the part that is being filled in.
    own_names: Vec<Name>,
    bytes: usize,
}

/// The parts that a value may take the place of. A function's or a method's name stays.
fn operands(expr: &mut Expr) -> Vec<&mut Expr> {
    if expr.counted_kind().is_some() {
        return Vec::new();
    }
    let is_a_call = matches!(expr.kind, ExprKind::Call(..));
    let mut parts = expr.parts_mut();
    if is_a_call && matches!(parts[0].kind, ExprKind::Name(_) | ExprKind::Attribute(..)) {
        let function = parts.remove(0);
        parts.splice(0..0, function.parts_mut());
    }
    parts
}

impl Filler<'_> {
    /// Fills in each largest constant part. Says whether `expr` itself changes with the rolls.
    fn fill_in_constants(&mut self, expr: &mut Expr) -> Result<bool, Refusal> {
        let span = expr.span;
        match &mut expr.kind {
            ExprKind::Name(name) => return Ok(self.changes(name)),
            ExprKind::Lambda(_) => {
                return Err(Cause::FunctionInStrategy(Name::new("lambda")).at(span));
            }
            ExprKind::Walrus(..) => {
                let what = "`:=` in a `bank when`".to_owned();
                return Err(Cause::from(EvalError::Unsupported(what)).at(span));
            }
            ExprKind::Call(function, _) => {
                self.check_function(function).map_err(|cause| cause.at(span))?
            }
            _ => {}
        }
        let outer = self.own_names.len();
        self.own_names.extend(expr.own_names().into_iter().cloned());
        let mut parts = operands(expr);
        let changing: Vec<bool> =
            parts.iter_mut().map(|part| self.fill_in_constants(part)).collect::<Result<_, _>>()?;
        self.own_names.truncate(outer);
        if !changing.contains(&true) {
            return Ok(false);
        }
        for (part, _) in parts.into_iter().zip(changing).filter(|(_, changes)| !changes) {
            self.fill_in(part)?;
        }
        Ok(true)
    }

    /// Also writes a variable of the session's in small letters.
    fn changes(&self, name: &mut Name) -> bool {
        if self.own_names.contains(name) || self.names.contains(name) {
            return self.own_names.contains(name);
        }
        let Some(variable) = name.session_variable() else { return false };
        *name = Name::new(variable.word());
        !self.names.contains(name) && CHANGING.iter().any(|(changing, _)| *changing == variable)
    }

    /// A replay has only the built-in functions, so one that was imported gets its full name.
    fn check_function(&self, function: &mut Expr) -> Result<(), Cause> {
        if let Some(name) = function.as_name().cloned() {
            let is_local = self.names.contains(&name) || self.own_names.contains(&name);
            if is_local || self.outer.definition(name.as_str()).is_some() {
                return Err(Cause::FunctionInStrategy(name));
            }
            if let Some(value) = self.outer.value(name.as_str()) {
                let built_in = value.ok().as_ref().and_then(spelt_out);
                function.kind = built_in.ok_or(Cause::FunctionInStrategy(name))?;
                move_to(function, function.span);
            }
        }
        Ok(conditions::check_function(function)?)
    }

    fn evaluate(&mut self, expr: &Expr) -> Result<Data, Box<Failure>> {
        let formula = self.outer.formula(expr, &self.names, self.source);
        self.outer.evaluate(formula, &self.values, self.session)
    }

    fn fill_in_operands(&mut self, expr: &mut Expr) -> Result<(), Refusal> {
        if expr.own_names().is_empty() {
            return operands(expr).into_iter().try_for_each(|part| self.fill_in(part));
        }
        // A generator stays, and its own variables keep those parts that read them.
        self.own_names.extend(expr.own_names().into_iter().cloned());
        let outer = self.own_names.len() - expr.own_names().len();
        for part in operands(expr) {
            if !self.fill_in_constants(part)? {
                self.fill_in(part)?;
            }
        }
        self.own_names.truncate(outer);
        Ok(())
    }

    fn fill_in(&mut self, expr: &mut Expr) -> Result<(), Refusal> {
        if matches!(expr.kind, ExprKind::Slice(_) | ExprKind::Starred(_)) {
            return self.fill_in_operands(expr);
        }
        match self.evaluate(expr) {
            Ok(value) => {
                self.bytes += value.bytes();
                Limit::ValueBytes.check(self.bytes)?;
                match (literal(&value, expr.span), &expr.kind) {
                    (Some(literal), _) => *expr = literal,
                    // An iterator has no literal, so the replay makes it again.
                    (None, ExprKind::Call(..) | ExprKind::Comprehension(_))
                        if matches!(value, Data::Other(_)) =>
                    {
                        self.fill_in_operands(expr)?
                    }
                    _ => return Err(Cause::from(EvalError::NotACondition(value)).at(expr.span)),
                }
                Ok(())
            }
            Err(failure)
                if failure.error.is_a_slip()
                    || !matches!(failure.error, EvalError::Exception(_) | EvalError::Cipher(_))
                    || expr.counted_kind().is_some() =>
            {
                Err(failure.into())
            }
            // `n != 0 and 100 // n > 1` is fine: the part that fails stays, and may never be reached.
            Err(failure) => self.fill_in_operands(expr).map_err(|_| failure.into()),
        }
    }
}

fn literal(value: &Data, span: Span) -> Option<Expr> {
    let all = |items: &[Data]| items.iter().map(|item| literal(item, span)).collect::<Option<_>>();
    let kind = match value {
        Data::None => ExprKind::None,
        Data::Bool(truth) => ExprKind::Bool(*truth),
        Data::Int(number) => ExprKind::Int(*number),
        Data::Big(number) => ExprKind::Big(Arc::clone(number)),
        Data::Float(number) if number.is_finite() => ExprKind::Decimal(*number),
        Data::Float(number) => parse_expression(&format!("float(\"{number}\")"))?.kind,
        Data::Text(text) => ExprKind::Text(Arc::clone(text)),
        Data::List(items) => ExprKind::List(all(items)?),
        Data::Tuple(items) => ExprKind::Tuple(all(items)?),
        Data::Set(items) if items.is_empty() => parse_expression("set()")?.kind,
        Data::Set(items) => ExprKind::Set(all(items)?),
        Data::Dict(pairs) => {
            let pair = |(key, value): &(Data, Data)| {
                Some((Some(literal(key, span)?), literal(value, span)?))
            };
            ExprKind::Dict(pairs.iter().map(pair).collect::<Option<_>>()?)
        }
        Data::Facts(_) | Data::Other(_) => spelt_out(value)?,
    };
    let mut expr = Expr { kind, span };
    if matches!(expr.kind, ExprKind::Call(..) | ExprKind::Attribute(..)) {
        move_to(&mut expr, span);
    }
    Some(expr)
}

/// A range, or a built-in class, function or module, as a script would write it.
fn spelt_out(value: &Data) -> Option<ExprKind> {
    let Data::Other(other) = value else { return None };
    let quoted = || other.repr.split('\'').nth(1).filter(|name| is_built_in(name));
    let text = match &*other.class {
        "range" => other.repr.clone(),
        "type" | "module" => quoted()?.to_owned(),
        "builtin_function_or_method" => {
            let name = other.repr.strip_prefix("<built-in function ")?.strip_suffix('>')?;
            if is_built_in(name) { name.to_owned() } else { format!("math.{name}") }
        }
        _ => return None,
    };
    Some(parse_expression(&text)?.kind)
}

/// An error in what was put in points at what was typed.
fn move_to(expr: &mut Expr, span: Span) {
    expr.span = span;
    if let ExprKind::Attribute(_, _, name) = &mut expr.kind {
        *name = span;
    }
    expr.parts_mut().into_iter().for_each(|part| move_to(part, span));
}
