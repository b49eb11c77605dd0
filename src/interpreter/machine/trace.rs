//! Where the program stands, in its user's own text.

use super::{Machine, Position};
use crate::interpreter::code::{Guarded, Storage, Unit};
use crate::interpreter::value::Value;
use crate::interpreter::{Level, Trace};
use crate::language::Name;
use crate::text::{Place, Span, shortened};

/// Of a deep recursion, a trace keeps this many levels at each end.
const LEVELS_AT_EACH_END: usize = 3;
const LONGEST_VALUE: usize = 40;

impl Machine {
    /// Those in the library are left out.
    fn own_positions(&self) -> impl Iterator<Item = (Position, &Unit, u32)> {
        let all = self.positions().map(|position| {
            let (unit, at) = self.program.locate(position.next);
            (position, &**unit, at)
        });
        all.filter(|(_, unit, _)| !self.heap.module(unit.module).is_library)
    }

    pub(super) fn place(&self) -> Place {
        match self.own_positions().next() {
            Some((_, unit, at)) => Place::new(&unit.source, unit.spans[at as usize]),
            None => Place::new(&Default::default(), Span::default()),
        }
    }

    pub fn is_quiet(&self) -> bool {
        self.positions().any(|position| {
            let (unit, at) = self.program.locate(position.next);
            unit.guards
                .iter()
                .any(|guard| matches!(guard.kind, Guarded::Quiet) && guard.range.contains(&at))
        })
    }

    pub fn trace(&self) -> Trace {
        let all: Vec<_> = self.own_positions().collect();
        let left_out = all.len().saturating_sub(2 * LEVELS_AT_EACH_END + 1);
        let is_kept =
            |index: &usize| !(LEVELS_AT_EACH_END..LEVELS_AT_EACH_END + left_out).contains(index);
        let levels = (0..all.len()).filter(is_kept).map(|index| {
            let (position, unit, at) = all[index];
            let outer = all.get(index + 1);
            Level {
                entered_at: outer
                    .map(|(_, unit, at)| Place::new(&unit.source, unit.spans[*at as usize])),
                left_out: if index + 1 == LEVELS_AT_EACH_END { left_out } else { 0 },
                ..self.level(position, unit, at)
            }
        });
        Trace { levels: levels.collect(), seed: None }
    }

    fn level(&self, position: Position, unit: &Unit, at: u32) -> Level {
        let register = |register: u8| self.stack[position.base as usize + usize::from(register)];
        let shown = |name: &Name, value: Value| {
            let value = if let Value::Cell(cell) = value { self.heap.rows[cell][0] } else { value };
            Some((name.clone(), shortened(self.heap.brief(value.if_set()?), LONGEST_VALUE)))
        };
        let parameters =
            unit.parameters.iter().zip(0..=u8::MAX).filter_map(|(parameter, index)| {
                let name = self.heap.symbols.name(parameter.name);
                shown(name, register(index)).filter(|_| !name.as_str().starts_with('.'))
            });
        let loops = || unit.loops.iter().rev().filter(|note| note.range.contains(&at));
        let variables =
            loops().flat_map(|note| &note.names).filter_map(|(name, storage)| match *storage {
                Storage::Register(at) | Storage::Cell(at) => shown(name, register(at)),
                Storage::Global(slot) => shown(name, self.heap.globals[slot as usize]),
                Storage::Class(..) => None,
            });
        Level {
            function: Some(unit.name.clone()).filter(|name| !name.as_str().is_empty()),
            parameters: parameters.collect(),
            loops: variables.collect(),
            passes: loops().filter_map(|note| register(note.passes?).as_int()).collect(),
            entered_at: None,
            left_out: 0,
        }
    }
}
