//! A set's table. Programs print sets of numbers and rely on their order, so it probes and grows
//! by the same rules as CPython's.

use super::Heap;
use crate::interpreter::trap::Attempt;
use crate::interpreter::value::{Handle, Value};
use crate::work::price;

const SLOT_BYTES: usize = 24;
const FEWEST_SLOTS: usize = 8;
/// How many slots in a row are tried before a jump.
const RUN: usize = 10;
/// A set this large doubles when it grows, and a smaller one quadruples.
const LARGE: usize = 50_000;

/// A member with its hash, or a free slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub hash: i64,
    pub key: Value,
}

impl Slot {
    const UNUSED: Self = Self { hash: 0, key: Value::Unset };
    /// A search goes on past it. No value has this hash.
    const VACATED: Self = Self { hash: -1, key: Value::Unset };

    pub fn is_member(&self) -> bool {
        !matches!(self.key, Value::Unset)
    }
}

/// The endless sequence of slots in which a hash is looked for.
struct Probe {
    mask: u64,
    perturbation: u64,
    start: u64,
    tried: u64,
}

impl Probe {
    fn new(hash: i64, slots: usize) -> Self {
        let mask = slots as u64 - 1;
        Self { mask, perturbation: hash as u64, start: hash as u64 & mask, tried: 0 }
    }

    fn advance(&mut self) -> usize {
        let run = if self.start + RUN as u64 <= self.mask + 1 { RUN as u64 } else { 1 };
        if self.tried == run {
            self.perturbation >>= 5;
            self.start = (self.start * 5 + 1 + self.perturbation) & self.mask;
            self.tried = 0;
        }
        self.tried += 1;
        (self.start + self.tried - 1) as usize
    }
}

#[derive(Clone, Debug, Default)]
pub struct Set {
    /// A power of two of them, or none before the first member.
    slots: Vec<Slot>,
    members: usize,
    vacated: usize,
    /// Where `pop` looks first.
    finger: usize,
    pub is_frozen: bool,
}

impl Set {
    pub fn new(is_frozen: bool) -> Self {
        Self { is_frozen, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.members
    }

    pub fn is_empty(&self) -> bool {
        self.members == 0
    }

    pub fn bytes(&self) -> usize {
        self.slots.len() * SLOT_BYTES
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    pub fn members(&self) -> impl Iterator<Item = Slot> {
        self.slots.iter().copied().filter(Slot::is_member)
    }

    pub fn iter(&self) -> impl Iterator<Item = Value> {
        self.members().map(|slot| slot.key)
    }

    pub fn clear(&mut self) {
        self.replace_members(Self::default());
    }

    pub fn replace_members(&mut self, other: Self) {
        *self = Self { finger: self.finger, is_frozen: self.is_frozen, ..other };
    }

    pub fn remove(&mut self, index: usize) -> Value {
        self.members -= 1;
        self.vacated += 1;
        std::mem::replace(&mut self.slots[index], Slot::VACATED).key
    }

    fn size(&self) -> usize {
        self.slots.len().max(FEWEST_SLOTS)
    }

    fn is_crowded_by(&self, more: usize) -> bool {
        (self.members + self.vacated + more) * 5 >= (self.size() - 1) * 3
    }

    /// The member must be new. Says how many slots were tried.
    fn place(&mut self, member: Slot) -> u64 {
        self.slots.resize(self.size(), Slot::UNUSED);
        let mut probe = Probe::new(member.hash, self.slots.len());
        let (mut last_vacated, mut tried) = (None, 1);
        let mut index = probe.advance();
        while self.slots[index] != Slot::UNUSED {
            if !self.slots[index].is_member() {
                last_vacated = Some(index);
            }
            index = probe.advance();
            tried += 1;
        }
        self.slots[last_vacated.unwrap_or(index)] = member;
        self.vacated -= usize::from(last_vacated.is_some());
        self.members += 1;
        tried
    }
}

impl Heap {
    /// Where the member lies that is equal to this one.
    pub fn set_find(&self, set: Handle, wanted: Slot) -> Attempt<Option<usize>> {
        self.set_find_by(set, wanted.hash, |key| self.matches(key, wanted.key))
    }

    pub fn set_find_by(
        &self,
        set: Handle,
        hash: i64,
        is_wanted: impl Fn(Value) -> Attempt<bool>,
    ) -> Attempt<Option<usize>> {
        let slots = &self.sets[set].slots;
        if slots.is_empty() {
            return Ok(None);
        }
        let mut probe = Probe::new(hash, slots.len());
        loop {
            let index = probe.advance();
            let slot = slots[index];
            if slot == Slot::UNUSED {
                return Ok(None);
            }
            if slot.hash == hash && is_wanted(slot.key)? {
                return Ok(Some(index));
            }
            self.charge(price::ITEM / 2)?;
        }
    }

    pub fn hashed(&self, key: Value) -> Attempt<Slot> {
        Ok(Slot { hash: self.hash(key)?, key })
    }

    pub fn set_add(&mut self, set: Handle, key: Value) -> Attempt<()> {
        let member = self.hashed(key)?;
        if self.set_find(set, member)?.is_none() {
            self.set_add_new(set, member)?;
        }
        Ok(())
    }

    /// Adds what is known to be no member.
    pub fn set_add_new(&mut self, set: Handle, member: Slot) -> Attempt<()> {
        if self.sets[set].slots.is_empty() {
            self.grew(FEWEST_SLOTS * SLOT_BYTES);
        }
        let tried = self.sets[set].place(member);
        if self.sets[set].is_crowded_by(0)
            && let Err(trap) = self.regrow(set)
        {
            // A table with no unused slot would be searched for ever.
            self.sets[set].clear();
            return Err(trap);
        }
        self.charge(price::ITEM / 2 * tried)
    }

    /// Removes a member that was found before other changes were made, and compares nothing.
    pub fn set_remove_known(&mut self, set: Handle, member: Slot) {
        let set = &mut self.sets[set];
        let mut probe = Probe::new(member.hash, set.size());
        let found = std::iter::repeat_with(|| probe.advance())
            .take_while(|&index| set.slots.get(index).is_some_and(|slot| *slot != Slot::UNUSED))
            .find(|&index| set.slots[index] == member);
        if let Some(index) = found {
            set.remove(index);
        }
    }

    pub fn set_pop(&mut self, set: Handle) -> Attempt<Option<Value>> {
        let Set { slots, finger, .. } = &self.sets[set];
        let index_after = |skipped: usize| (finger + skipped) % slots.len();
        let found = (0..slots.len()).find(|&skipped| slots[index_after(skipped)].is_member());
        self.charge(2 * found.unwrap_or(slots.len()) as u64)?;
        let Some(index) = found.map(index_after) else { return Ok(None) };
        self.sets[set].finger = index + 1;
        Ok(Some(self.sets[set].remove(index)))
    }

    /// Grows once, before this many members are added.
    pub fn set_reserve(&mut self, set: Handle, more: usize) -> Attempt<()> {
        if self.sets[set].is_crowded_by(more) {
            self.rebuild(set, (self.sets[set].members + more) * 2)?;
        }
        Ok(())
    }

    /// Adds the members of another set.
    pub fn set_merge(&mut self, set: Handle, other: Handle) -> Attempt<()> {
        if set == other || self.sets[other].is_empty() {
            return Ok(());
        }
        let new = self.members_where(other, set, false)?;
        self.set_reserve(set, self.sets[other].members)?;
        let (own, theirs) = (&self.sets[set], &self.sets[other]);
        if own.members + own.vacated + theirs.vacated == 0 && own.size() == theirs.size() {
            let copy = theirs.clone();
            self.grew(copy.bytes() - own.bytes());
            self.sets[set].replace_members(copy);
            return Ok(());
        }
        new.into_iter().try_for_each(|member| self.set_add_new(set, member))
    }

    /// The members of a set that another has too, or that it lacks.
    pub fn members_where(&self, set: Handle, other: Handle, is_shared: bool) -> Attempt<Vec<Slot>> {
        self.charge(price::ITEM * self.sets[set].slots.len() as u64)?;
        let mut chosen = Vec::new();
        for member in self.sets[set].members() {
            if self.set_find(other, member)?.is_some() == is_shared {
                chosen.push(member);
            }
        }
        Ok(chosen)
    }

    /// Rebuilds a set from which much was removed.
    pub fn set_tidy(&mut self, set: Handle) -> Attempt<()> {
        if self.sets[set].vacated > (self.sets[set].size() - 1) / 4 {
            self.regrow(set)?;
        }
        Ok(())
    }

    fn regrow(&mut self, set: Handle) -> Attempt<()> {
        let members = self.sets[set].members;
        self.rebuild(set, if members > LARGE { members * 2 } else { members * 4 })
    }

    /// Moves the members to a table of more than `least` slots.
    fn rebuild(&mut self, set: Handle, least: usize) -> Attempt<()> {
        let size = (least + 1).next_power_of_two().max(FEWEST_SLOTS);
        let old = &self.sets[set];
        if size == FEWEST_SLOTS && old.size() == size && old.vacated == 0 {
            return Ok(());
        }
        self.check_size(size * SLOT_BYTES)?;
        let mut new = Set { slots: vec![Slot::UNUSED; size], ..Set::default() };
        for member in old.members() {
            self.charge(price::ITEM * new.place(member))?;
        }
        self.grew(new.bytes());
        self.sets[set].replace_members(new);
        Ok(())
    }
}
