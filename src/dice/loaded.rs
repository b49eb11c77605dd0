//! Faces that are queued ahead of the seed's dice.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Serialize, Serializer};

use super::{Dice, NoSuchFace, Stream};
use crate::limits::Limit;

/// The queue: a stretch of a log that only grows. Every command works on a copy, and every
/// `load` keeps one, so copies share the log.
#[derive(Clone, Debug, Default)]
pub struct Loaded {
    log: Arc<Mutex<Vec<u16>>>,
    queued: Range<usize>,
}

impl Loaded {
    fn log(&self) -> MutexGuard<'_, Vec<u16>> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn len(&self) -> usize {
        self.queued.len()
    }

    /// The faces at these positions, as far as the queue goes.
    pub fn faces(&self, positions: Range<usize>) -> Vec<u16> {
        self.log()[self.queued.clone()][positions.start..positions.end.min(self.len())].to_vec()
    }

    pub fn add(&mut self, faces: &[u16]) -> Result<(), Limit> {
        Limit::LoadedFaces.check(self.len() + faces.len())?;
        let is_mostly_used = self.queued.start > self.len();
        if is_mostly_used || self.queued.end < self.log().len() {
            let log = Arc::new(Mutex::new(self.faces(0..self.len())));
            *self = Self { log, queued: 0..self.len() };
        }
        self.log().extend(faces);
        self.queued.end += faces.len();
        Ok(())
    }
}

impl Serialize for Loaded {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.faces(0..self.len()).serialize(serializer)
    }
}

/// Rolls loaded faces while there are any, and then the stream's.
pub struct Cup<'a> {
    loaded: &'a mut Loaded,
    stream: &'a mut Stream,
    used_loaded: bool,
}

impl<'a> Cup<'a> {
    pub fn new(loaded: &'a mut Loaded, stream: &'a mut Stream) -> Self {
        Self { loaded, stream, used_loaded: false }
    }

    pub fn is_loaded(&self) -> bool {
        !self.loaded.queued.is_empty()
    }

    pub fn used_loaded(&self) -> bool {
        self.used_loaded
    }
}

impl Dice for Cup<'_> {
    fn roll(&mut self, sides: u16) -> Result<u16, NoSuchFace> {
        match self.is_loaded().then(|| self.loaded.log()[self.loaded.queued.start]) {
            Some(face) if face > sides => Err(NoSuchFace { face, sides }),
            Some(face) => {
                self.loaded.queued.start += 1;
                self.used_loaded = true;
                Ok(face)
            }
            None => Ok(self.stream.below(sides.into()) as u16 + 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn adding_to_one_copy_leaves_the_other_alone() {
        let mut one = Loaded::default();
        one.add(&[1, 2]).unwrap();
        let mut other = one.clone();
        one.add(&[3]).unwrap();
        other.add(&[4, 5]).unwrap();
        assert_eq!([one.faces(0..9), other.faces(1..9)], [[1, 2, 3], [2, 4, 5]]);
    }
}
