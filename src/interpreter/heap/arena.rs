//! Objects of one kind, each at a place that stays the same until it is swept.

use std::ops::{Index, IndexMut};

use crate::interpreter::value::Handle;

/// A free place holds the default, so a handle that is left in a dead register does no harm.
#[derive(Clone, Debug, Default)]
pub struct Arena<T> {
    objects: Vec<T>,
    marks: Vec<bool>,
    free: Vec<u32>,
}

impl<T: Default> Arena<T> {
    /// A place for a new object. It holds what [`Self::sweep`] left there.
    pub fn vacancy(&mut self) -> (Handle, &mut T) {
        let index = self.free.pop().map_or(self.objects.len(), |index| index as usize);
        if index == self.objects.len() {
            self.objects.push(T::default());
        }
        (Handle::new(index), &mut self.objects[index])
    }

    pub fn add(&mut self, object: T) -> Handle {
        let (handle, place) = self.vacancy();
        *place = object;
        handle
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.objects.iter_mut()
    }

    pub fn begin_marking(&mut self) {
        self.marks.clear();
        self.marks.resize(self.objects.len(), false);
    }

    /// The object, unless it was marked before.
    pub fn mark(&mut self, handle: Handle) -> Option<&T> {
        let was_marked = std::mem::replace(self.marks.get_mut(handle.index())?, true);
        if was_marked { None } else { self.objects.get(handle.index()) }
    }

    /// Empties each object that was not marked, and says how many places there are.
    pub fn sweep(&mut self, mut empty: impl FnMut(&mut T)) -> usize {
        let in_use = self.marks.iter().rposition(|&is_marked| is_marked).map_or(0, |last| last + 1);
        if self.objects.len() > 2 * in_use + super::PLACES_KEPT {
            self.objects.truncate(in_use);
            self.objects.shrink_to_fit();
        }
        self.free.clear();
        for (index, object) in self.objects.iter_mut().enumerate().rev() {
            if !self.marks[index] {
                empty(object);
                self.free.push(index as u32);
            }
        }
        self.objects.len()
    }
}

impl<T> Index<Handle> for Arena<T> {
    type Output = T;

    fn index(&self, handle: Handle) -> &T {
        &self.objects[handle.index()]
    }
}

impl<T> IndexMut<Handle> for Arena<T> {
    fn index_mut(&mut self, handle: Handle) -> &mut T {
        &mut self.objects[handle.index()]
    }
}
