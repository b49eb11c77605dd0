//! Finding where a name's value lies, and reading, setting and deleting it.

use std::collections::BTreeSet;

use super::Compiler;
use super::survey::Survey;
use crate::interpreter::code::{Op, Rare, Register, Storage};
use crate::interpreter::symbols::Symbol;
use crate::language::{Expr, ExprKind, Name};
use crate::text::Span;

pub enum Scope {
    /// A comprehension's variables, or a class's hidden cell.
    Own(Vec<(Name, Storage)>),
    /// What a class's body sets, and the register of the class.
    Class { names: BTreeSet<Name>, globals: BTreeSet<Name>, class: Register },
}

/// The registers that are set on every way to a point in the code.
#[derive(Clone, Copy)]
pub struct Assigned([u64; 4]);

impl Assigned {
    pub const NONE: Self = Self([0; 4]);
    /// Where no way leads.
    pub const UNREACHABLE: Self = Self([u64::MAX; 4]);

    pub fn add(&mut self, register: Register) {
        self.0[usize::from(register / 64)] |= 1 << (register % 64);
    }

    fn remove(&mut self, register: Register) {
        self.0[usize::from(register / 64)] &= !(1 << (register % 64));
    }

    fn has(self, register: Register) -> bool {
        self.0[usize::from(register / 64)] >> (register % 64) & 1 == 1
    }

    /// Where two ways meet.
    pub fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl Compiler<'_, '_> {
    /// Inside a class, `__secret` is `_Class__secret`.
    pub(super) fn symbol(&mut self, name: &Name) -> Symbol {
        let (name, symbols) = (name.as_str(), &mut self.context.heap.symbols);
        match &self.class_name {
            Some(class) if name.starts_with("__") && !name.ends_with("__") => {
                symbols.intern(&format!("_{}{name}", class.as_str().trim_start_matches('_')))
            }
            _ => symbols.intern(name),
        }
    }

    pub(super) fn global(&mut self, name: &Name) -> u32 {
        let symbol = self.symbol(name);
        self.context.heap.slot(self.context.module, symbol)
    }

    /// A variable of one of the comprehensions from the `outermost` inwards.
    pub(super) fn scoped_variable(&self, name: &Name, outermost: usize) -> Option<Storage> {
        self.scopes[outermost..].iter().rev().find_map(|scope| match scope {
            Scope::Own(names) => {
                names.iter().find(|(own, _)| own == name).map(|(_, storage)| *storage)
            }
            Scope::Class { .. } => None,
        })
    }

    /// What an inner function sees, which is nothing of a class's body.
    pub(super) fn local(&self, name: &Name) -> Option<Storage> {
        self.scoped_variable(name, 0).or_else(|| self.variables.get(name).copied())
    }

    pub(super) fn storage(&mut self, name: &Name) -> Storage {
        match self.scopes.last() {
            Some(&Scope::Class { ref names, class, .. }) if names.contains(name) => {
                Storage::Class(class, self.symbol(name))
            }
            Some(Scope::Class { globals, .. }) if globals.contains(name) => {
                Storage::Global(self.global(name))
            }
            _ => self.local(name).unwrap_or_else(|| Storage::Global(self.global(name))),
        }
    }

    /// A register for a variable that has no value yet.
    pub(super) fn declare(&mut self, name: &Name, survey: &Survey, span: Span) -> Storage {
        let register = self.temporary();
        self.assigned.remove(register);
        if !survey.shared.contains(name) {
            return Storage::Register(register);
        }
        self.emit(Op::Unset(register), span);
        self.emit(Op::NewCell(register), span);
        Storage::Cell(register)
    }

    /// Makes sure that it is `Unset` until it is set, and says whether that may be so here.
    fn may_be_unset(&mut self, register: Register) -> bool {
        let may_be = !self.assigned.has(register);
        if may_be && !self.checked.contains(&register) {
            self.checked.push(register);
        }
        may_be
    }

    /// The register that holds a variable, if an instruction can read it there.
    pub(super) fn register_of(&mut self, name: &Name, span: Span) -> Option<Register> {
        if self.survey.unsteady.contains(name) || self.fact_named(name).is_some() {
            return None;
        }
        let Storage::Register(register) = self.storage(name) else {
            return self.mirror_of(name).filter(|&mirror| self.assigned.has(mirror));
        };
        self.check(register, span);
        Some(register)
    }

    fn check(&mut self, register: Register, span: Span) {
        if self.may_be_unset(register) {
            self.emit(Op::Check(register), span);
        }
    }

    /// As Python reads it, without a script's own words.
    pub(super) fn load(&mut self, name: &Name, to: Register, span: Span) {
        match self.storage(name) {
            Storage::Register(register) => {
                self.check(register, span);
                self.copy(to, register, span);
            }
            Storage::Cell(cell) => self.emit(Op::Cell(to, cell), span),
            Storage::Global(slot) => self.emit(Op::Global(to, slot), span),
            Storage::Class(..) => {
                let (found, slot) = (self.label(), self.global(name));
                self.load_if_set(name, to, span);
                self.jump(Op::IfSet(true, to, 0), found, span);
                self.emit(Op::Global(to, slot), span);
                self.place(found);
            }
        }
    }

    /// Gives `Unset` unless the program has set it.
    pub(super) fn load_if_set(&mut self, name: &Name, to: Register, span: Span) {
        match self.storage(name) {
            Storage::Register(register) => {
                self.may_be_unset(register);
                self.copy(to, register, span);
            }
            Storage::Cell(cell) => self.emit(Op::Cell(to, cell), span),
            Storage::Global(slot) => self.emit(Op::OwnGlobal(to, slot), span),
            Storage::Class(class, name) => self.rare(Rare::ClassVariable { to, class, name }, span),
        }
    }

    pub(super) fn store(&mut self, name: &Name, from: Register, span: Span) {
        match self.storage(name) {
            Storage::Register(register) => {
                self.copy(register, from, span);
                if !self.survey.deleted.contains(name) && !self.survey.unsteady.contains(name) {
                    self.assigned.add(register);
                }
            }
            Storage::Cell(cell) => self.emit(Op::SetCell(cell, from), span),
            Storage::Global(slot) => {
                self.context.heap.owners[slot as usize].is_set_by_functions |= self.is_function;
                self.emit(Op::SetGlobal(from, slot), span);
                if let Some(mirror) = self.mirror_of(name) {
                    self.copy(mirror, from, span);
                    self.assigned.add(mirror);
                }
            }
            Storage::Class(class, name) => self.emit(Op::SetAttribute(class, from, name), span),
        }
    }

    /// Where a value for this target is best worked out: in its own register, or in a new one.
    pub(super) fn destination(&mut self, target: &Expr) -> Register {
        let own = target.as_name().and_then(|name| match self.storage(name) {
            Storage::Register(register) => Some(register),
            _ => self.mirror_of(name),
        });
        own.unwrap_or_else(|| self.temporary())
    }

    pub(super) fn assign(&mut self, target: &Expr, from: Register) {
        let span = target.span;
        self.scoped(|this| match &target.kind {
            ExprKind::Name(name) => this.store(name, from, span),
            ExprKind::Attribute(object, name, _) => {
                let (object, name) = (this.value(object), this.symbol(name));
                this.emit(Op::SetAttribute(object, from, name), span);
            }
            ExprKind::Item(parts) => {
                let [container, key] = parts.each_ref().map(|part| this.value(part));
                this.emit(Op::SetItem(container, key, from), span);
            }
            ExprKind::Starred(rest) => this.assign(rest, from),
            ExprKind::List(targets) | ExprKind::Tuple(targets) => {
                let rest =
                    targets.iter().position(|target| matches!(target.kind, ExprKind::Starred(_)));
                let first = this.unpack(from, targets.len(), rest, span);
                for (index, target) in targets.iter().enumerate() {
                    this.assign(target, first.saturating_add(index as u8));
                }
            }
            _ => this.unsupported("this target", span),
        });
    }

    /// Puts the items in new registers, and gives the first. One of them may take the `rest`.
    pub(super) fn unpack(
        &mut self,
        from: Register,
        count: usize,
        rest: Option<usize>,
        span: Span,
    ) -> Register {
        let first = self.temporaries(count);
        match rest {
            None => self.emit(Op::Unpack(first, count as u8, from), span),
            Some(before) => {
                let (before, after) = (before as u8, (count - before - 1) as u8);
                self.rare(Rare::UnpackAround { first, before, after, from }, span);
            }
        }
        first
    }

    pub(super) fn delete(&mut self, target: &Expr) {
        let span = target.span;
        self.scoped(|this| match &target.kind {
            ExprKind::Name(name) => match this.storage(name) {
                Storage::Global(slot) => {
                    this.context.heap.owners[slot as usize].is_set_by_functions |= this.is_function;
                    this.rare(Rare::DeleteGlobal(slot), span);
                }
                Storage::Class(class, name) => this.rare(Rare::DeleteAttribute(class, name), span),
                Storage::Register(_) | Storage::Cell(_) => {
                    let old = this.temporary();
                    this.load(name, old, span);
                    this.unset(name, span);
                }
            },
            ExprKind::Attribute(object, name, _) => {
                let (object, name) = (this.value(object), this.symbol(name));
                this.rare(Rare::DeleteAttribute(object, name), span);
            }
            ExprKind::Item(parts) => {
                let [container, key] = parts.each_ref().map(|part| this.value(part));
                this.rare(Rare::DeleteItem(container, key), span);
            }
            _ => target.parts().into_iter().for_each(|part| this.delete(part)),
        });
    }

    pub(super) fn unset(&mut self, name: &Name, span: Span) {
        self.scoped(|this| {
            let nothing = this.temporary();
            this.emit(Op::Unset(nothing), span);
            this.store(name, nothing, span);
        });
    }
}
