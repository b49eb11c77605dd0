//! Lists, tuples, sets, dictionaries and f-strings, as they are written out.

use super::Compiler;
use crate::interpreter::code::{Conversion, Op, Rare, Register};
use crate::language::{Expr, ExprKind, Fragment};
use crate::text::Span;

/// More than this are added one by one, so that a long display needs few registers.
const MOST_AT_ONCE: usize = 16;

fn is_starred(item: &Expr) -> bool {
    matches!(item.kind, ExprKind::Starred(_))
}

/// Whether CPython's compiler works it out.
fn is_constant(expr: &Expr) -> bool {
    use ExprKind::*;
    expr.walk().all(|part| {
        matches!(part.kind, None | Ellipsis | Bool(_) | Int(_) | Big(_) | Decimal(_) | Text(_))
            || matches!(part.kind, Tuple(_) | Unary(..) | Arithmetic(..))
    })
}

impl Compiler<'_, '_> {
    pub(super) fn sequence(&mut self, items: &[Expr], is_tuple: bool, to: Register, span: Span) {
        if items.len() <= MOST_AT_ONCE && !items.iter().any(is_starred) {
            let (first, make) =
                (self.row(items), if is_tuple { Op::NewTuple } else { Op::NewList });
            return self.emit(make(to, first, items.len() as u8), span);
        }
        self.on_top(to, span, |this, list| {
            this.emit(Op::NewList(list, list, 0), span);
            this.add_each(items, list);
            if is_tuple {
                this.rare(Rare::ToTuple(list), span);
            }
        });
    }

    fn add_each(&mut self, items: &[Expr], container: Register) {
        for item in items {
            self.scoped(|this| match &item.kind {
                ExprKind::Starred(more) => {
                    let more = this.value(more);
                    this.rare(Rare::Extend(container, more), item.span);
                }
                _ => {
                    let value = this.value(item);
                    this.emit(Op::Append(container, value), item.span);
                }
            });
        }
    }

    /// How a set is built decides its order. CPython freezes constants that only a loop sees.
    pub(super) fn set(&mut self, items: &[Expr], is_looped: bool, list: Register, span: Span) {
        let are_constants = items.iter().all(is_constant);
        let (first, rest) =
            items.split_at(items.iter().position(is_starred).unwrap_or(items.len()));
        self.scoped(|this| this.sequence(first, false, list, span));
        self.rare(Rare::ToSet { list, are_constants, is_frozen: is_looped && are_constants }, span);
        self.add_each(rest, list);
    }

    pub(super) fn dict(&mut self, pairs: &[(Option<Expr>, Expr)], dict: Register, span: Span) {
        self.emit(Op::NewDict(dict), span);
        for (key, value) in pairs {
            self.scoped(|this| match key {
                Some(key) => {
                    let op = Op::SetItem(dict, this.value(key), this.value(value));
                    this.emit(op, key.span);
                }
                None => {
                    let more = this.value(value);
                    this.rare(Rare::Extend(dict, more), value.span);
                }
            });
        }
    }

    /// `to` is the topmost register, and the pieces go there and above it.
    pub(super) fn template(&mut self, fragments: &[Fragment], to: Register, span: Span) {
        let (top, mut count) = (self.top, 0);
        for fragment in fragments {
            let piece = if count == 0 { to } else { self.temporary() };
            self.fragment(fragment, piece, span);
            count += 1;
            if count == MOST_AT_ONCE {
                self.emit(Op::Join(to, to, count as u8), span);
                (self.top, count) = (top, 1);
            }
        }
        if count != 1 {
            self.emit(Op::Join(to, to, count as u8), span);
        }
        self.top = top;
    }

    fn fragment(&mut self, fragment: &Fragment, to: Register, span: Span) {
        match fragment {
            Fragment::Text(text) => {
                let text = self.context.heap.text(text);
                self.constant(to, text, span);
            }
            Fragment::Field(value, conversion, format) => {
                self.put(value, to);
                let has_format = !format.is_empty();
                if has_format {
                    self.scoped(|this| {
                        let after = this.temporary();
                        this.template(format, after, span);
                    });
                }
                let conversion = conversion.map(|letter| match letter {
                    'r' => Conversion::Repr,
                    'a' => Conversion::Ascii,
                    _ => Conversion::Str,
                });
                self.emit(Op::Format { value: to, conversion, has_format }, value.span);
            }
        }
    }
}
