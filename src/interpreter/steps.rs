//! Instructions once more, in the form that the loop for plain values reads fastest.

use crate::language::{Edit, Operator};

/// A slot in one of two arrays, which needs no branch to find.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub is_global: bool,
    pub index: u16,
}

/// Targets are positions, and the usual operators are variants of their own.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub enum Step {
    /// Only the general evaluator can take it.
    Other,
    Copy([Cell; 2]),
    Add([Cell; 3]),
    Subtract([Cell; 3]),
    Multiply([Cell; 3]),
    Remainder([Cell; 3]),
    Arithmetic(Operator, [Cell; 3]),
    Index([Cell; 3]),
    /// `rows[i][j]`, which is two instructions and needs no copy of the row.
    IndexTwice([Cell; 4]),
    Change(Edit, [Cell; 3]),
    ChangeTwice(Edit, [Cell; 4]),
    Jump(u32),
    JumpIf(bool, Cell, u32),
    JumpIfLess(bool, [Cell; 2], u32),
    JumpIfEqual(bool, [Cell; 2], u32),
    Next(Cell, u32, u32),
    Again(u32, u32),
}
