//! A loop at the top level keeps a copy of its global variables in registers, and so reads them as
//! quickly as a function reads its own. Each change goes to both, so nothing else can tell.

use super::Compiler;
use super::survey::Survey;
use crate::interpreter::code::{Op, Register, Storage};
use crate::language::{Name, Statement, StatementKind};

const MOST_MIRRORS: usize = 64;

/// Whether it may set or delete a global variable other than by an assignment that we see.
fn is_unpredictable(statement: &Statement) -> bool {
    use StatementKind::{Class, Def, ImportFrom, Source};
    matches!(statement.kind, Def(_) | Class(_) | ImportFrom(..) | Source(_))
        || statement.kind.inner().into_iter().any(is_unpredictable)
}

impl Compiler<'_, '_> {
    /// For a statement that is about to run, so that what is set now is set then.
    pub(super) fn mirror_globals(&mut self, statement: &Statement) {
        let is_a_loop = matches!(
            statement.kind,
            StatementKind::For(..) | StatementKind::While(..) | StatementKind::Repeat(..)
        );
        if !is_a_loop || is_unpredictable(statement) || self.context.heap.has_sourcing_functions {
            return;
        }
        let survey = Survey::of_block(std::slice::from_ref(statement));
        for name in survey.used.iter().take(MOST_MIRRORS) {
            let slot = self.global(name);
            let heap = &self.context.heap;
            let is_set = heap.own_value(slot).is_some();
            let is_unsteady = heap.owners[slot as usize].is_set_by_functions
                || survey.unsteady.contains(name)
                || survey.deleted.contains(name)
                || (self.is_script() && name.session_variable().is_some());
            if !is_unsteady && (is_set || survey.bound.contains(name)) {
                let register = self.temporary();
                if is_set {
                    self.emit(Op::Global(register, slot), statement.span);
                    self.assigned.add(register);
                }
                self.mirrors.insert(slot, register);
            }
        }
        self.first_temporary = self.top;
    }

    pub(super) fn mirror_of(&mut self, name: &Name) -> Option<Register> {
        let Storage::Global(slot) = self.storage(name) else { return None };
        self.mirrors.get(&slot).copied()
    }
}
