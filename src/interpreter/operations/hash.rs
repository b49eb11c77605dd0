//! Hashes. Those of numbers, and of tuples and frozen sets of them, are CPython's, because they
//! decide the order of a set. The others differ from run to run there, so any will do.

use crate::interpreter::Mistake;
use crate::interpreter::heap::Heap;
use crate::interpreter::symbols::Special;
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::{Handle, Value, View};
use crate::limits::Limit;
use crate::work::price;

/// Whole numbers below this are their own hash.
const MODULUS: i64 = (1 << 61) - 1;

// The primes of xxHash, on which the hash of a tuple is built.
const PRIME_1: u64 = 11_400_714_785_074_694_791;
const PRIME_2: u64 = 14_029_467_366_897_019_727;
const PRIME_5: u64 = 2_870_177_450_012_600_261;

/// No hash is -1.
fn finish(hash: u64) -> i64 {
    if hash == u64::MAX { -2 } else { hash as i64 }
}

fn scramble(word: u64) -> u64 {
    let product = (word ^ word >> 32).wrapping_mul(PRIME_1);
    product ^ product >> 29
}

fn hash_bytes(bytes: &[u8]) -> u64 {
    // A text with a buffer has at least one whole word, and its last covers what the others leave.
    let (words, last) = (bytes.as_chunks().0, bytes.last_chunk().copied().unwrap_or_default());
    let start = u64::from_le_bytes(last).wrapping_add(bytes.len() as u64);
    words.iter().fold(scramble(start), |hash, &word| scramble(hash ^ u64::from_le_bytes(word)))
}

impl Heap {
    #[inline(always)]
    pub fn hash(&self, value: Value) -> Attempt<i64> {
        self.hash_within(value, 0)
    }

    #[inline(always)]
    fn hash_within(&self, value: Value, depth: usize) -> Attempt<i64> {
        match value {
            Value::Int(number @ 0..MODULUS) => Ok(number),
            Value::Short(word) => Ok(finish(scramble(word))),
            Value::Text(text) => {
                self.charge(text.number() as u64 / 2)?;
                Ok(finish(hash_bytes(self.known_text(value).as_bytes())))
            }
            _ => self.hash_other(value, depth),
        }
    }

    #[inline(never)]
    fn hash_other(&self, value: Value, depth: usize) -> Attempt<i64> {
        let place = match value {
            Value::Int(_) | Value::Bool(_) | Value::Float(_) => return Ok(self.hash_number(value)),
            Value::Big(big) => {
                self.charge(self.bigs[big].bits() / 4)?;
                return Ok(self.hash_number(value));
            }
            Value::Tuple(row) => return self.hash_row(&self.rows[row], depth),
            Value::Range(row) => return self.hash_row(&self.progression(row).essence(), depth),
            Value::Set(set) if self.sets[set].is_frozen => return self.hash_members(set),
            Value::View(view) if view.view() == View::Values => view.handle().index(),
            Value::List(_) | Value::Dict(_) | Value::Set(_) | Value::View(_) | Value::Slice(_) => {
                return Err(self.unhashable(value));
            }
            Value::Instance(object) => match self.special(value, Special::Hash) {
                Some(Value::None) => return Err(self.unhashable(value)),
                Some(method) => return self.hash_by(method, value),
                None => object.handle().index(),
            },
            Value::Method(row) => {
                let object = self.rows[row][1].row().map_or(0, Handle::index);
                return self.hash_row(&[self.rows[row][0], object.into()], depth);
            }
            Value::Function(place) | Value::Class(place) | Value::Module(place) => place.index(),
            Value::BuiltIn(number) | Value::Delegated(number) => number as usize,
            _ => value.row().map_or(0, |row| row.index()),
        };
        Ok(finish(scramble(place as u64 ^ PRIME_2) >> 20))
    }

    fn hash_row(&self, items: &[Value], depth: usize) -> Attempt<i64> {
        Limit::ValueDepth.check(depth)?;
        self.charge(price::ITEM * (2 + items.len() as u64))?;
        let mut hash = PRIME_5;
        for &item in items {
            let lane = self.hash_within(item, depth + 1)? as u64;
            hash = hash.wrapping_add(lane.wrapping_mul(PRIME_2));
            hash = hash.rotate_left(31).wrapping_mul(PRIME_1);
        }
        hash = hash.wrapping_add(items.len() as u64 ^ PRIME_5 ^ 3_527_539);
        Ok(if hash == u64::MAX { 1_546_275_796 } else { hash as i64 })
    }

    /// The hash that a set has once it is frozen.
    pub fn hash_members(&self, set: Handle) -> Attempt<i64> {
        let set = &self.sets[set];
        self.charge(2 * set.slots().len() as u64)?;
        let shuffle = |hash: u64| (hash ^ 89_869_747 ^ hash << 16).wrapping_mul(3_644_798_167);
        let mut hash = set.members().fold(0, |all, member| all ^ shuffle(member.hash as u64));
        hash ^= (set.len() as u64 + 1).wrapping_mul(1_927_868_237);
        hash ^= hash >> 11 ^ hash >> 25;
        hash = hash.wrapping_mul(69_069).wrapping_add(907_133_923);
        Ok(if hash == u64::MAX { 590_923_713 } else { hash as i64 })
    }

    fn hash_by(&self, method: Value, object: Value) -> Attempt<i64> {
        let answer = self.call(method, &[object])?;
        match answer.as_int() {
            Some(number) => Ok(finish(number as u64)),
            None if answer.is_whole() => self.hash(answer),
            None => Err(Trap::error(Type::TypeError, "__hash__ method should return an integer")),
        }
    }

    fn unhashable(&self, value: Value) -> Trap {
        Trap::error(Type::TypeError, format!("unhashable type: '{}'", self.type_name(value)))
            .because(Mistake::Unhashable(self.brief(value)))
    }
}
