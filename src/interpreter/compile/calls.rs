//! Calls. Each leaves its result in the topmost register, above which its arguments go.

use super::Compiler;
use super::survey::CLASS_CELL;
use crate::interpreter::code::{ArgumentLabel, Op, Rare, Register, Storage};
use crate::language::{Argument, Expr, ExprKind, Label, Name};
use crate::text::Span;

/// Whether working it out may print, ask or set something.
fn may_have_effects(expr: &Expr) -> bool {
    expr.walk().any(|part| {
        matches!(part.kind, ExprKind::Call(..) | ExprKind::Walrus(..) | ExprKind::Yield(_))
    })
}

impl Compiler<'_, '_> {
    pub(super) fn call(
        &mut self,
        function: &Expr,
        arguments: &[Argument],
        first: Register,
        span: Span,
    ) {
        if arguments.iter().any(|argument| argument.label != Label::Plain) {
            return self.labelled_call(function, arguments, first, span);
        }
        let values = || arguments.iter().map(|argument| &argument.value);
        let (count, has_effects) = (arguments.len() as u8, values().any(may_have_effects));
        let op = match &function.kind {
            ExprKind::Name(name) if name.as_str() == "super" && arguments.is_empty() => {
                return self.bare_super(function, first, span);
            }
            ExprKind::Name(name)
                if !has_effects
                    && !self.is_a_word_of_scripts(name)
                    && let Storage::Global(slot) = self.storage(name) =>
            {
                Op::CallGlobal { first, count, slot }
            }
            ExprKind::Attribute(object, name, _) => {
                self.put(object, first);
                let name = self.symbol(name);
                if has_effects {
                    self.emit(Op::CheckMethod(first, name), function.span);
                }
                Op::CallMethod { first, count, name }
            }
            _ => {
                self.callee(function, first);
                Op::Call { first, count }
            }
        };
        self.scoped(|this| this.row(values()));
        self.emit(op, span);
    }

    fn callee(&mut self, function: &Expr, to: Register) {
        match function.as_name() {
            Some(name) => self.name(name, to, true, function.span),
            None => self.put(function, to),
        }
    }

    fn labelled_call(
        &mut self,
        function: &Expr,
        arguments: &[Argument],
        first: Register,
        span: Span,
    ) {
        self.callee(function, first);
        self.scoped(|this| this.row(arguments.iter().map(|argument| &argument.value)));
        let labels = arguments.iter().map(|argument| match &argument.label {
            Label::Plain => ArgumentLabel::Plain,
            Label::Named(name) => {
                ArgumentLabel::Named(self.context.heap.symbols.intern(name.as_str()))
            }
            Label::Spread => ArgumentLabel::Spread,
            Label::NamedSpread => ArgumentLabel::NamedSpread,
        });
        let labels = labels.collect();
        self.rare(Rare::Call { first, labels }, span);
    }

    /// `super()` is `super(__class__, self)`.
    fn bare_super(&mut self, function: &Expr, first: Register, span: Span) {
        let class = Name::new(CLASS_CELL);
        let Some(object) = self.first_parameter.clone().filter(|_| self.local(&class).is_some())
        else {
            return self.unsupported("`super()` outside a method", span);
        };
        self.callee(function, first);
        self.scoped(|this| {
            for name in [class, object] {
                let argument = this.temporary();
                this.load(&name, argument, span);
            }
        });
        self.emit(Op::Call { first, count: 2 }, span);
    }
}
