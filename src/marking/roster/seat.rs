//! Where a submission's mark belongs in the gradebook.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seat {
    /// None, one, or those of a group's members.
    Rows(Vec<usize>),
    /// It could be any of these, so none is filled in.
    Unclear(Vec<usize>),
}

impl Default for Seat {
    fn default() -> Self {
        Self::Rows(Vec::new())
    }
}

impl Seat {
    pub fn one_of(candidates: Vec<usize>) -> Self {
        if candidates.len() > 1 { Self::Unclear(candidates) } else { Self::Rows(candidates) }
    }

    pub fn rows(&self) -> &[usize] {
        if let Self::Rows(rows) = self { rows } else { &[] }
    }

    pub fn only_row(&self) -> Option<usize> {
        if let [row] = self.rows() { Some(*row) } else { None }
    }
}
