//! Comprehensions: loops inside an expression, whose variables are their own.

use super::Compiler;
use crate::interpreter::Value;
use crate::interpreter::code::{Change, Op, Register, Target};
use crate::language::{Clause, Comprehension, Edit, Name, Operator};
use crate::text::Span;

/// A built-in that takes each item as it comes, so that the list need not be made.
#[derive(Clone, Copy)]
enum Consumer {
    /// `any` or `all`. Only the item that decides is kept.
    Seeks(bool),
    /// The list's one item is the total so far.
    Sums,
}

struct Gathering {
    list: Register,
    /// It counts only while the user has defined no function of this number.
    consumer: Option<(u32, Consumer)>,
    done: Target,
    span: Span,
}

impl Compiler<'_> {
    /// `taker` is the function whose only argument this is.
    pub(super) fn comprehension(
        &mut self,
        made: &Comprehension,
        taker: Option<&Name>,
        to: Register,
        span: Span,
    ) {
        let consumer = taker.filter(|_| made.is_lazy).and_then(|name| {
            let consumer = match name.as_str() {
                "any" => Consumer::Seeks(true),
                "all" => Consumer::Seeks(false),
                "sum" => Consumer::Sums,
                _ => return None,
            };
            Some((self.program.function(name), consumer))
        });
        let (list, done, outer) = (self.temporary(), self.label(), self.own_names.len());
        self.start_list(list, Vec::new(), span);
        if let Some((function, Consumer::Sums)) = consumer {
            let target = self.label();
            self.emit(Op::JumpIfDefined { function, target }, span);
            self.start_list(list, vec![Value::Int(0)], span);
            self.place(target);
        }
        // A note for each pass would explain nothing, and fill the memory.
        let takes_notes = std::mem::take(&mut self.takes_notes);
        self.clauses(made, &made.clauses, &Gathering { list, consumer, done, span });
        self.takes_notes = takes_notes;
        self.place(done);
        self.own_names.truncate(outer);
        self.deliver(list.into(), to, span);
    }

    fn start_list(&mut self, list: Register, items: Vec<Value>, span: Span) {
        let from = self.constant(Value::list(items).unwrap_or_default());
        self.deliver(from, list, span);
    }

    fn clauses(&mut self, made: &Comprehension, clauses: &[Clause], gathering: &Gathering) {
        self.scoped(|compiler| match clauses.split_first() {
            Some((Clause::For(names, sequence), rest)) => {
                let runs_out = !matches!(gathering.consumer, Some((_, Consumer::Seeks(_))));
                compiler.open_items(sequence, runs_out, gathering.span);
                compiler.own_names.extend(names.names().cloned());
                compiler.passes(Some(names), gathering.span, |compiler| {
                    compiler.clauses(made, rest, gathering)
                });
            }
            Some((Clause::If(condition), rest)) => {
                let skipped = compiler.label();
                compiler.jump_if(false, condition, skipped);
                compiler.clauses(made, rest, gathering);
                compiler.place(skipped);
            }
            None => compiler.gather(made, gathering),
        });
    }

    fn gather(
        &mut self,
        made: &Comprehension,
        &Gathering { list, consumer, done, span }: &Gathering,
    ) {
        let (item, list) = (self.operand(&made.item), list.into());
        let item = self.register(item, span);
        let append = || Op::Append(Change { edit: Edit::Append, list, path: [], item });
        let (target, next) = (self.label(), self.label());
        if let Some((function, consumer)) = consumer {
            self.emit(Op::JumpIfDefined { function, target }, span);
            if let Consumer::Seeks(truth) = consumer {
                let value = self.kept(item.into(), span);
                self.emit(Op::JumpIf { truth: !truth, value, target: next }, span);
                self.emit(append(), span);
                self.emit(Op::Jump(done), span);
            } else {
                let first = self.constant(Value::Int(0));
                let (edit, path) = (Edit::Combine(Operator::Add), [self.register(first, span)]);
                self.emit(Op::ChangeItem(Change { edit, list, path, item }), span);
                self.emit(Op::Jump(next), span);
            }
        }
        self.place(target);
        self.emit(append(), span);
        self.place(next);
    }
}
