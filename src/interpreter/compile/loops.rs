//! Loops and comprehensions. A loop's test stands after its body, so a pass takes one jump.

use super::survey::Survey;
use super::variables::Scope;
use super::{Compiler, Enclosing, Label};
use crate::interpreter::code::{LoopNote, Op, Rare, Register, ScriptOp, Storage};
use crate::language::{Clause, Collection, Comprehension, Expr, ExprKind, Loop, Sequence};
use crate::text::Span;

/// A loop's state is a container and a cursor, or a number, how many are left, and the step.
const STATE_REGISTERS: usize = 3;

impl Compiler<'_, '_> {
    fn body(&mut self, blocks: &Loop, again: Label, exit: Label) {
        self.enclosing.push(Enclosing::Loop { again, exit });
        self.block(&blocks.body);
        self.enclosing.pop();
    }

    /// Nothing that a loop sets is sure to be set after it.
    fn with_else(&mut self, blocks: &Loop, passes: impl FnOnce(&mut Self, Label)) {
        let (before, exit) = (self.assigned, self.label());
        self.scoped(|this| passes(this, exit));
        self.assigned = before;
        self.block(&blocks.otherwise);
        self.assigned = before;
        self.place(exit);
    }

    pub(super) fn repeat_while(&mut self, condition: &Expr, blocks: &Loop, span: Span) {
        self.with_else(blocks, |this, exit| {
            let (before, again) = (this.assigned, this.label());
            this.jump(Op::Jump(0), again, span);
            let body = this.label();
            this.body(blocks, again, exit);
            this.place(again);
            this.assigned = before;
            this.jump_if(true, condition, body);
        });
    }

    pub(super) fn for_each(
        &mut self,
        target: &Expr,
        sequence: &Sequence,
        blocks: &Loop,
        span: Span,
    ) {
        self.with_else(blocks, |this, exit| {
            let state = match sequence {
                Sequence::Items(items) => this.open(items),
                Sequence::Range(from, to) => {
                    let state = this.row([from, to]);
                    this.temporary();
                    this.script_op(ScriptOp::Between(state), from.span.to(to.span));
                    state
                }
            };
            let range = this.stretch(|this| {
                this.passes(state, Some(target), span, |this, again, _| {
                    this.body(blocks, again, exit)
                });
            });
            let names =
                target.names().into_iter().map(|name| (name.clone(), this.storage(name))).collect();
            this.loops.push(LoopNote {
                range: range.start + 1..range.end - 1,
                names,
                passes: None,
            });
        });
    }

    pub(super) fn repeat(&mut self, times: &Expr, blocks: &Loop, span: Span) {
        self.with_else(blocks, |this, exit| {
            let state = this.counted(times);
            let range = this.stretch(|this| {
                this.passes(state, None, span, |this, again, _| this.body(blocks, again, exit));
            });
            this.loops.push(LoopNote { range, names: Vec::new(), passes: Some(state) });
        });
    }

    pub(super) fn counted(&mut self, times: &Expr) -> Register {
        let state = self.fresh(times);
        self.temporaries(STATE_REGISTERS - 1);
        self.script_op(ScriptOp::Repeat(state), times.span);
        state
    }

    /// The state of a loop through these items.
    pub(super) fn open(&mut self, items: &Expr) -> Register {
        let state = match &items.kind {
            ExprKind::Set(members) => {
                let state = self.temporary();
                self.set(members, true, state, items.span);
                state
            }
            _ => self.fresh(items),
        };
        self.temporaries(STATE_REGISTERS - 1);
        self.emit(Op::Iterate(state), items.span);
        state
    }

    /// `body` is given the label of the next pass, and the item's register.
    pub(super) fn passes(
        &mut self,
        state: Register,
        target: Option<&Expr>,
        span: Span,
        body: impl FnOnce(&mut Self, Label, Register),
    ) {
        let again = self.label();
        self.jump(Op::Jump(0), again, span);
        let first = self.label();
        let to =
            if let Some(target) = target { self.destination(target) } else { self.temporary() };
        if let Some(target) = target {
            self.assign(target, to);
        }
        body(self, again, to);
        self.place(again);
        self.jump(Op::Next { to, state, body: 0 }, first, span);
    }

    pub(super) fn yield_from(&mut self, items: &Expr, span: Span) {
        let state = self.open(items);
        self.passes(state, None, span, |this, _, item| this.give(item, span));
    }

    /// CPython ends a generator that is dropped, which runs its `finally`. We would not.
    pub(super) fn give(&mut self, item: Register, span: Span) {
        if self.enclosing.iter().any(|outer| matches!(outer, Enclosing::Finally { .. })) {
            self.unsupported("`yield` where a `finally` is still to come", span);
        }
        self.emit(Op::Yield { item, live: self.top as u8 }, span);
    }

    /// It runs in the frame around it, with registers of its own for its variables.
    pub(super) fn comprehension(&mut self, expr: &Expr, made: &Comprehension, to: Register) {
        let span = expr.span;
        match made.makes {
            Collection::Dict => self.emit(Op::NewDict(to), span),
            _ => self.emit(Op::NewList(to, to, 0), span),
        }
        if made.makes == Collection::Set {
            self.rare(Rare::ToSet { list: to, are_constants: false, is_frozen: false }, span);
        }
        let Some(Clause::For(_, items)) = made.clauses.first() else { return };
        self.scoped(|this| {
            // They lie under the loop's state, because a generator's frame starts above that.
            let own = this.own_variables(expr, made);
            let state = this.open(items);
            this.inside(own, state, made, |this| match &made.item.kind {
                ExprKind::Tuple(pair)
                    if made.makes == Collection::Dict
                        && let [key, value] = &pair[..] =>
                {
                    let op = Op::SetItem(to, this.value(key), this.value(value));
                    this.emit(op, key.span);
                }
                _ => {
                    let item = this.value(&made.item);
                    this.emit(Op::Append(to, item), made.item.span);
                }
            });
        });
    }

    pub(super) fn own_variables(&mut self, expr: &Expr, made: &Comprehension) -> Scope {
        let survey = Survey::of_comprehension(made);
        let mut own: Vec<(_, Storage)> = Vec::new();
        for name in expr.own_names() {
            if own.iter().all(|(known, _)| known != name) {
                let storage = self.declare(name, &survey, expr.span);
                if let Storage::Register(register) = storage {
                    self.emit(Op::Unset(register), expr.span);
                }
                own.push((name.clone(), storage));
            }
        }
        Scope::Own(own)
    }

    /// A comprehension's clauses, of which the first has its loop's `state` already.
    pub(super) fn inside(
        &mut self,
        own: Scope,
        state: Register,
        made: &Comprehension,
        item: impl Fn(&mut Self),
    ) {
        let before = self.assigned;
        self.scopes.push(own);
        self.clauses(Some(state), &made.clauses, None, &item);
        self.scopes.pop();
        self.assigned = before;
    }

    fn clauses(
        &mut self,
        state: Option<Register>,
        clauses: &[Clause],
        skip: Option<Label>,
        item: &dyn Fn(&mut Self),
    ) {
        self.scoped(|this| match clauses {
            [] => item(this),
            [Clause::If(condition), rest @ ..] => {
                if let Some(skip) = skip {
                    this.jump_if(false, condition, skip);
                }
                this.clauses(None, rest, skip, item);
            }
            [Clause::For(target, items), rest @ ..] => {
                let state = state.unwrap_or_else(|| this.open(items));
                this.passes(state, Some(target), items.span, |this, again, _| {
                    this.clauses(None, rest, Some(again), item);
                });
            }
        });
    }
}
