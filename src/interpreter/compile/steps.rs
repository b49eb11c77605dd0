//! Finding the compact form of each instruction that has one.

use crate::interpreter::code::{Area, Code, Op, Slot};
use crate::interpreter::steps::{Cell, Step};
use crate::language::{Comparison, Edit, Operator};

fn cell(slot: Slot) -> Option<Cell> {
    let index = slot.index.try_into().ok().filter(|_| slot.area != Area::Constant)?;
    Some(Cell { is_global: slot.area == Area::Global, index })
}

fn cells<const N: usize>(slots: [Slot; N]) -> Option<[Cell; N]> {
    let mut cells = [Cell { is_global: false, index: 0 }; N];
    for (place, slot) in cells.iter_mut().zip(slots) {
        *place = cell(slot)?;
    }
    Some(cells)
}

/// One for each instruction. Code that runs only once needs none.
pub fn steps(code: &Code, repeats: bool) -> Vec<Step> {
    (0..code.ops.len())
        .take_while(|_| repeats)
        .map(|at| step(code, at).unwrap_or(Step::Other))
        .collect()
}

fn step(code: &Code, at: usize) -> Option<Step> {
    let position = |label| code.target(label) as u32;
    Some(match (&code.ops[at], code.ops.get(at + 1)) {
        (&Op::Copy { to, from }, _) => Step::Copy(cells([to, from])?),
        (&Op::Arithmetic { operator, to, left, right }, _) => {
            let cells = cells([to, left, right])?;
            match operator {
                Operator::Add => Step::Add(cells),
                Operator::Subtract => Step::Subtract(cells),
                Operator::Multiply => Step::Multiply(cells),
                Operator::Remainder => Step::Remainder(cells),
                _ => Step::Arithmetic(operator, cells),
            }
        }
        (&Op::Index { of, .. }, _) if of.area == Area::Temporary => return None,
        (&Op::Index { to: row, of, index }, Some(&Op::Index { to, of: read, index: column }))
            if read == row && row.area == Area::Temporary =>
        {
            Step::IndexTwice(cells([to, of, index, column])?)
        }
        (&Op::Index { to, of, index }, _) => Step::Index(cells([to, of, index])?),
        (Op::ChangeItem { edit: Edit::Append, .. } | Op::Change { edit: Edit::Append, .. }, _) => {
            return None;
        }
        (&Op::ChangeItem { edit, list, index, item }, _) => {
            Step::Change(edit, cells([list, item, index])?)
        }
        (&Op::Change { edit, list, path, item }, _) if path.length == 2 => {
            let [row, column] =
                [path.first, path.first + 1].map(|index| Slot { area: Area::Local, index });
            Step::ChangeTwice(edit, cells([list, item, row, column])?)
        }
        (&Op::Jump(target), _) => Step::Jump(position(target)),
        (&Op::JumpIf { truth, target, value }, _) => {
            Step::JumpIf(truth, cell(value)?, position(target))
        }
        (&Op::JumpIfCompared { comparison, truth, target, left, right }, _) => {
            let ([left, right], target) = (cells([left, right])?, position(target));
            match comparison {
                Comparison::Equal => Step::JumpIfEqual(truth, [left, right], target),
                Comparison::NotEqual => Step::JumpIfEqual(!truth, [left, right], target),
                Comparison::Less => Step::JumpIfLess(truth, [left, right], target),
                Comparison::AtLeast => Step::JumpIfLess(!truth, [left, right], target),
                Comparison::Greater => Step::JumpIfLess(truth, [right, left], target),
                Comparison::AtMost => Step::JumpIfLess(!truth, [right, left], target),
                Comparison::In | Comparison::NotIn => return None,
            }
        }
        (&Op::Next { target, work, to }, _) => Step::Next(cell(to)?, position(target), work),
        (&Op::Again { target, work }, _) => Step::Again(position(target), work),
        _ => return None,
    })
}
