//! Setting items and rows of variables, whose parts are worked out in Python's order.

use super::Compiler;
use crate::interpreter::code::{self, Op, Register, Slot};
use crate::interpreter::cost::free;
use crate::interpreter::{Value, sequences};
use crate::language::{Change, Edit, Expr, ExprKind};
use crate::text::Span;

fn has_a_call(expr: &Expr) -> bool {
    expr.walk().any(|part| matches!(part.kind, ExprKind::Call(..)))
}

impl Compiler<'_> {
    pub(super) fn change(&mut self, Change { place, edit, value }: &Change, span: Span) {
        let item = matches!(edit, Edit::Set).then(|| self.operand(value));
        let (list, indexes) = self.find(place);
        // The call may change the item, and `+=` goes on from what it was before.
        let reads_first = matches!(edit, Edit::Combine(_)) && has_a_call(value);
        let before = reads_first.then(|| {
            let to = self.temporary();
            let mut of = self.kept(list, span).into();
            for &index in &indexes {
                let index = self.kept(index, span);
                self.index(to, of, index, span);
                of = to.into();
            }
            to
        });
        let item = item.unwrap_or_else(|| self.operand(value));
        self.edit((list, indexes), *edit, item, before, span);
    }

    /// The slots of a variable and of the indexes into it.
    fn find(&mut self, place: &Expr) -> (Slot, Vec<Slot>) {
        let (variable, indexes) = place.as_place().unwrap_or((place, Vec::new()));
        (self.operand(variable), indexes.into_iter().map(|index| self.operand(index)).collect())
    }

    fn edit(
        &mut self,
        (list, indexes): (Slot, Vec<Slot>),
        edit: Edit,
        item: Slot,
        before: Option<Register>,
        span: Span,
    ) {
        let path: Vec<_> = indexes.into_iter().map(|index| self.register(index, span)).collect();
        let item = self.register(item, span);
        let op = match (&path[..], before) {
            (&[], None) => Op::Append(code::Change { edit, list, path: [], item }),
            (&[index], None) => Op::ChangeItem(code::Change { edit, list, path: [index], item }),
            (&[row, column], None) => {
                Op::ChangeCell(code::Change { edit, list, path: [row, column], item })
            }
            _ => Op::Change { change: Box::new(code::Change { edit, list, path, item }), before },
        };
        self.emit(op, span);
    }

    pub(super) fn assign(&mut self, targets: &[Expr], value: &Expr) {
        // `a, b = b, a` needs no list.
        if let ([Expr { kind: ExprKind::List(row), .. }], ExprKind::List(items)) =
            (targets, &value.kind)
            && row.len() == items.len()
        {
            let first = self.row(items).first.0;
            return row
                .iter()
                .zip(first..)
                .for_each(|(target, from)| self.set(target, Register(from)));
        }
        let from = self.row([value]).first;
        for target in targets {
            self.scoped(|compiler| {
                let copy = compiler.loaded(from.into(), value.span);
                compiler.set(target, copy);
            });
        }
        self.emit(Op::Clear(from), value.span);
    }

    /// Empties a temporary into a target.
    pub(super) fn set(&mut self, target: &Expr, from: Register) {
        let span = target.span;
        self.scoped(|compiler| match &target.kind {
            ExprKind::Name(name) => {
                let to = compiler.assigned(name);
                compiler.deliver(from.into(), to, span);
            }
            ExprKind::List(row) => compiler.unpack(row, from, span),
            _ => {
                let place = compiler.find(target);
                compiler.edit(place, Edit::Set, from.into(), None, span);
            }
        });
    }

    fn unpack(&mut self, targets: &[Expr], row: Register, span: Span) {
        let length = self.constant(Value::Int(targets.len() as i64));
        self.apply(
            (free, |values| sequences::row(&values[0], values[1].whole().unwrap_or(0) as usize)),
            &[row.into(), length],
            row,
            span,
        );
        for (position, target) in targets.iter().enumerate() {
            self.scoped(|compiler| {
                let index = compiler.constant(Value::Int(position as i64));
                let (to, index) = (compiler.temporary(), compiler.register(index, span));
                compiler.emit(Op::IndexVariable { to, of: row, index }, span);
                compiler.set(target, to);
            });
        }
        self.emit(Op::Clear(row), span);
    }
}
