//! `repeat`, `while`, `for` and `roll until`.

use super::{Around, Compiler};
use crate::interpreter::code::{Control, Errand, Guarded, JumpLabel, Loop, Op, Row, Slot};
use crate::interpreter::operators::{at_least, whole_number};
use crate::interpreter::{Cursor, EvalError, Value, sequences};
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
        body: &[Statement],
        next_pass: JumpLabel,
        names: &[Name],
        has_cursor: bool,
    ) -> JumpLabel {
        let (start, exit) = (self.code.ops.len(), self.label());
        self.around.push(Around::Loop { next_pass, exit });
        self.block(body);
        self.around.pop();
        let variables = names.iter().map(|name| (name.clone(), self.variable(name))).collect();
        self.code.loops.push(Loop { body: start..self.code.ops.len(), variables, has_cursor });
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
        let exit = self.body(body, next_pass, &names, false);
        self.emit(Op::Again { target, work: self.work_since(target) }, span);
        self.place(exit);
        self.place(done);
    }

    pub(super) fn repeat(&mut self, number: &Expr, body: &[Statement], span: Span) {
        let arguments = self.row([number]);
        self.emit(
            Op::Open { runs_out: !may_leave(body, true), arguments, start: times },
            number.span,
        );
        self.passes(&[], body, span);
    }

    pub(super) fn for_each(
        &mut self,
        names: &[Name],
        sequence: &Sequence,
        body: &[Statement],
        span: Span,
    ) {
        let runs_out = !may_leave(body, true);
        let over_items = |compiler: &mut Self, expr: &Expr| {
            let arguments = compiler.row([expr]);
            compiler.emit(Op::Open { runs_out, arguments, start: items }, expr.span);
        };
        match sequence {
            Sequence::Range(from, to) => {
                let arguments = self.row([from, to]);
                self.emit(
                    Op::Open { runs_out, arguments, start: both_ends },
                    from.span.to(to.span),
                );
            }
            // The built-in `range` needs no list here.
            Sequence::Items(call @ Expr { kind: ExprKind::Call(name, bounds), .. })
                if name.as_str() == "range" && (1..=3).contains(&bounds.len()) =>
            {
                let over_numbers = |compiler: &mut Self| {
                    let arguments: Row = compiler.row(bounds);
                    compiler
                        .emit(Op::Open { runs_out, arguments, start: Cursor::range }, call.span);
                };
                self.by_definition(name, span, over_numbers, |compiler| over_items(compiler, call));
            }
            Sequence::Items(expr) => over_items(self, expr),
        }
        self.passes(names, body, span);
    }

    /// The passes of a loop whose cursor is open.
    fn passes(&mut self, names: &[Name], body: &[Statement], span: Span) {
        let to = if let [name] = names { self.variable(name) } else { self.temporary() };
        let next_pass = self.label();
        self.emit(Op::Jump(next_pass), span);
        let target = self.label_here();
        if names.len() > 1 {
            self.unpack(to, names, span);
        }
        let exit = self.body(body, next_pass, names, true);
        self.emit(Op::Next { target, work: self.work_since(target), to }, span);
        self.place(exit);
        self.emit(Op::Close, span);
    }

    fn unpack(&mut self, row: Slot, names: &[Name], span: Span) {
        let length = self.constant(Value::Int(names.len() as i64));
        self.apply(
            |values| sequences::row(&values[0], values[1].whole().unwrap_or(0) as usize),
            &[row, length],
            row,
            span,
        );
        for (position, name) in names.iter().enumerate() {
            let (to, index) = (self.variable(name), self.constant(Value::Int(position as i64)));
            let of = if position + 1 == names.len() { row } else { row.kept() };
            self.emit(Op::Index { to, of, index }, span);
        }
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

        let most = self.constant(Value::Int(Limit::RollsInARow.max() as i64));
        let (arguments, to) = (self.copied(&[most], span), self.temporary());
        let (next_pass, done) = (self.label(), self.label());
        self.ask(Errand::RunBegins, span);
        self.emit(Op::Open { runs_out: false, arguments, start: times }, span);
        self.emit(Op::Jump(next_pass), span);
        let target = self.label_here();
        self.ask(Errand::Command(Command::Roll(None)), span);
        let value = self.verdict(condition, false);
        self.emit(Op::JumpIf { truth: true, target: done, value }, span);
        self.control(Control::JumpIfOutOfRolls(done), span);
        self.place(next_pass);
        self.emit(Op::Next { target, work: self.work_since(target), to }, span);
        self.control(Control::Fail(EvalError::NeverMet), condition.span);
        self.place(done);
        self.emit(Op::Close, span);
        self.ask(Errand::RunEnds, span);
    }
}
