//! `repeat`, `while`, `for` and `roll until`.

use super::{Around, Compiler};
use crate::interpreter::code::{Control, Errand, Guarded, Loop, Op, Register, Target};
use crate::interpreter::operators::{at_least, whole_number};
use crate::interpreter::{Cursor, EvalError, Value};
use crate::language::{Command, Expr, ExprKind, Name, Sequence, Statement, StatementKind};
use crate::limits::Limit;
use crate::text::Span;

/// Whether a loop may be left early. `break` counts only if no inner loop takes it.
fn may_leave<'a>(body: impl IntoIterator<Item = &'a Statement>, takes_break: bool) -> bool {
    body.into_iter().any(|statement| match &statement.kind {
        StatementKind::Break => takes_break,
        StatementKind::Return(_) => true,
        inner @ (StatementKind::Repeat(..) | StatementKind::While(..) | StatementKind::For(..)) => {
            may_leave(inner.inner(), false)
        }
        other => may_leave(other.inner(), takes_break),
    })
}

fn times(values: &[Value]) -> Result<Cursor, EvalError> {
    const WHAT: &str = "the number of times";
    Ok(Cursor::both_ends(1, at_least(0, whole_number(&values[0], WHAT)?, WHAT)? as i64))
}

fn both_ends(values: &[Value]) -> Result<Cursor, EvalError> {
    Ok(Cursor::both_ends(
        whole_number(&values[0], "a range's start")?,
        whole_number(&values[1], "a range's end")?,
    ))
}

fn items(values: &[Value]) -> Result<Cursor, EvalError> {
    Cursor::within(&values[0], "for")
}

impl Compiler<'_> {
    /// Compiles a loop's body up to where its next pass is decided, and gives the label of its exit.
    fn body(
        &mut self,
        body: impl FnOnce(&mut Self),
        next_pass: Target,
        names: &[Name],
        counter: Option<Register>,
    ) -> Target {
        let (start, exit) = (self.code.ops.len(), self.label());
        self.around.push(Around::Loop { next_pass, exit });
        body(self);
        self.around.pop();
        let variables = names.iter().map(|name| (name.clone(), self.variable(name))).collect();
        self.code.loops.push(Loop { body: start..self.code.ops.len(), variables, counter });
        self.place(next_pass);
        exit
    }

    pub(super) fn repeat_while(&mut self, condition: &Expr, body: &[Statement], span: Span) {
        let (target, next_pass, done) = (self.label_here(), self.label(), self.label());
        self.jump_if(false, condition, done);
        let names = condition.walk().filter_map(|part| match &part.kind {
            ExprKind::Name(name) if self.session_variable(name).is_none() => Some(name.clone()),
            _ => None,
        });
        let names: Vec<Name> = names.take(3).collect();
        let exit = self.body(|compiler| compiler.block(body), next_pass, &names, None);
        self.emit(Op::Again { target, work: self.work_since(target) }, span);
        self.place(exit);
        self.place(done);
    }

    pub(super) fn repeat(&mut self, number: &Expr, body: &[Statement], span: Span) {
        self.open([number], times, !may_leave(body, true), number.span);
        self.passes(None, span, |compiler| compiler.block(body));
    }

    /// Opens a cursor in the next free registers, which [`Self::cursor`] then takes.
    fn open<'e>(
        &mut self,
        exprs: impl IntoIterator<Item = &'e Expr>,
        start: fn(&[Value]) -> Result<Cursor, EvalError>,
        runs_out: bool,
        span: Span,
    ) {
        self.scoped(|compiler| {
            let arguments = compiler.row(exprs);
            compiler.emit(Op::Open { runs_out, arguments, start }, span);
        });
    }

    fn cursor(&mut self) -> Register {
        [(); 3].map(|()| self.temporary())[0]
    }

    pub(super) fn for_each(
        &mut self,
        names: &Expr,
        sequence: &Sequence,
        body: &[Statement],
        span: Span,
    ) {
        let runs_out = !may_leave(body, true);
        match sequence {
            Sequence::Range(from, to) => {
                self.open([from, to], both_ends, runs_out, from.span.to(to.span));
            }
            Sequence::Items(expr) => self.open_items(expr, runs_out, span),
        }
        self.passes(Some(names), span, |compiler| compiler.block(body));
    }

    pub(super) fn open_items(&mut self, expr: &Expr, runs_out: bool, span: Span) {
        match &expr.kind {
            // The built-in `range` needs no list here. Its bounds are compiled twice, so they must
            // hold no such loop themselves.
            ExprKind::Call(name, bounds)
                if name.as_str() == "range"
                    && (1..=3).contains(&bounds.len())
                    && expr.walk().all(|part| part.own_names().is_empty()) =>
            {
                self.by_definition(
                    name,
                    span,
                    |compiler| compiler.open(bounds, Cursor::range, runs_out, expr.span),
                    |compiler| compiler.open([expr], items, runs_out, expr.span),
                );
            }
            _ => self.open([expr], items, runs_out, expr.span),
        }
    }

    /// The passes of a loop whose cursor is open. Each item goes to `names`.
    pub(super) fn passes(
        &mut self,
        names: Option<&Expr>,
        span: Span,
        body: impl FnOnce(&mut Self),
    ) {
        let (cursor, next_pass, only) =
            (self.cursor(), self.label(), names.and_then(Expr::as_name));
        let to = if let Some(name) = only { self.assigned(name) } else { self.temporary() };
        self.emit(Op::Jump(next_pass), span);
        let target = self.label_here();
        if let (Some(row), None) = (names, only) {
            self.set(row, to);
        }
        let shown: Vec<Name> = names.into_iter().flat_map(Expr::names).cloned().collect();
        let exit = self.body(body, next_pass, &shown, names.is_none().then_some(cursor));
        self.emit(Op::Next { to, cursor, work: self.work_since(target), target }, span);
        self.place(exit);
        self.emit(Op::Clear(cursor), span);
    }

    pub(super) fn roll_until(&mut self, condition: &Expr, span: Span) {
        // A mistyped condition must not cost a roll.
        let (rehearsed, start) = (self.label(), self.label());
        self.control(Control::Enter(Guarded::Rehearsal(start)), span);
        self.rehearsal = Some(rehearsed);
        self.verdict(condition, false);
        self.rehearsal = None;
        self.place(rehearsed);
        self.control(Control::Leave, span);
        self.place(start);

        let most = Expr { kind: ExprKind::Int(Limit::RollsInARow.max() as i64), span };
        self.ask(Errand::RunBegins, span);
        self.open([&most], times, false, span);
        let (cursor, to) = (self.cursor(), self.temporary());
        let (next_pass, done) = (self.label(), self.label());
        self.emit(Op::Jump(next_pass), span);
        let target = self.label_here();
        self.ask(Errand::Command(Command::Roll(None)), span);
        let value = self.verdict(condition, false);
        self.emit(Op::JumpIf { truth: true, target: done, value }, span);
        self.control(Control::JumpIfOutOfRolls(done), span);
        self.place(next_pass);
        self.emit(Op::Next { to, cursor, work: self.work_since(target), target }, span);
        self.control(Control::Fail(EvalError::NeverMet), condition.span);
        self.place(done);
        self.ask(Errand::RunEnds, span);
    }
}
