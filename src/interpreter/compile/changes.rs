//! Changes inside a list, whose parts are worked out in Python's order.

use super::Compiler;
use crate::interpreter::code::{self, Op, Slot};
use crate::language::{Change, Edit, Expr, ExprKind};
use crate::text::Span;

fn has_a_call(expr: &Expr) -> bool {
    expr.walk().any(|part| matches!(part.kind, ExprKind::Call(..)))
}

impl Compiler<'_> {
    pub(super) fn change(&mut self, change: &Change, span: Span) {
        let (edit, value) = (change.edit, &change.value);
        let item = matches!(edit, Edit::Set).then(|| self.operand(value));
        let list =
            self.operand(&Expr { kind: ExprKind::Name(change.list.clone()), span: change.span });
        let indexes: Vec<Slot> = change.path.iter().map(|index| self.operand(index)).collect();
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
}
