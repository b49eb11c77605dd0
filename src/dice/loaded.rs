//! Faces that are queued ahead of the seed's dice.

use std::sync::Arc;

use super::{Dice, NoSuchFace, Stream};
use crate::limits::Limit;

/// The queue. Copies share their faces, since every command works on a copy.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Loaded {
    faces: Arc<[u16]>,
    used: usize,
}

impl Loaded {
    pub fn faces(&self) -> &[u16] {
        &self.faces[self.used..]
    }

    pub fn add(&mut self, faces: &[u16]) -> Result<(), Limit> {
        Limit::LoadedFaces.check(self.faces().len() + faces.len())?;
        *self = Self { faces: [self.faces(), faces].concat().into(), used: 0 };
        Ok(())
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
        !self.loaded.faces().is_empty()
    }

    pub fn used_loaded(&self) -> bool {
        self.used_loaded
    }
}

impl Dice for Cup<'_> {
    fn roll(&mut self, sides: u16) -> Result<u16, NoSuchFace> {
        match self.loaded.faces().first() {
            Some(&face) if face > sides => Err(NoSuchFace { face, sides }),
            Some(&face) => {
                self.loaded.used += 1;
                self.used_loaded = true;
                Ok(face)
            }
            None => Ok(self.stream.below(sides.into()) as u16 + 1),
        }
    }
}
