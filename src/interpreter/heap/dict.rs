//! A dictionary's entries, in the order in which they came, and the table that finds them.

use hashbrown::HashTable;

use super::Heap;
use crate::interpreter::trap::Attempt;
use crate::interpreter::value::{Handle, Value};
use crate::work::price;

/// An entry and its share of the table.
const ENTRY_BYTES: usize = 48;

/// Its key is `Unset` once it is removed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    pub hash: i64,
    pub key: Value,
    pub value: Value,
}

#[derive(Clone, Debug, Default)]
pub struct Dict {
    entries: Vec<Entry>,
    /// Where each entry lies.
    table: HashTable<u32>,
    /// How many keys were ever added, by which a loop notices that they have changed.
    additions: u16,
    /// Its class, if that is not `dict` itself.
    pub class: Option<Handle>,
    /// The `default_factory` of a `defaultdict`.
    pub factory: Value,
}

/// A small number is its own hash in Python, and the table needs all bits to vary.
fn spread(hash: i64) -> u64 {
    let product = (hash as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 32
}

impl Dict {
    pub fn len(&self) -> usize {
        self.table.len()
    }

    pub fn is_empty(&self) -> bool {
        self.table.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.entries.len() * ENTRY_BYTES
    }

    pub fn additions(&self) -> u16 {
        self.additions
    }

    /// With the gaps that removed entries have left.
    pub fn slots(&self) -> &[Entry] {
        &self.entries
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        self.entries.iter().copied().filter(|entry| entry.key != Value::Unset)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Value, Value)> {
        self.entries().map(|entry| (entry.key, entry.value))
    }

    /// The same entries, in a plain `dict`.
    pub fn plain_copy(&self) -> Self {
        Self { class: None, factory: Value::Unset, ..self.clone() }
    }

    pub fn clear(&mut self) {
        self.entries = Vec::new();
        self.table = HashTable::new();
    }

    pub fn remove(&mut self, index: usize) -> Entry {
        let entry = std::mem::take(&mut self.entries[index]);
        if let Ok(found) = self.table.find_entry(spread(entry.hash), |&at| at as usize == index) {
            found.remove();
        }
        while self.entries.pop_if(|last| last.key == Value::Unset).is_some() {}
        // Only the entries are counted, as memory and as the work of a copy.
        if self.table.num_buckets() > 8 * (self.entries.len() + 8) {
            self.entries.shrink_to_fit();
            self.table.shrink_to_fit(|&index| spread(self.entries[index as usize].hash));
        }
        entry
    }

    pub fn pop(&mut self) -> Option<Entry> {
        Some(self.remove(self.entries.len().checked_sub(1)?))
    }

    fn with_hash(&self, hash: i64) -> impl Iterator<Item = usize> {
        let near = self.table.iter_hash(spread(hash)).map(|&index| index as usize);
        near.filter(move |&index| self.entries[index].hash == hash)
    }

    /// Its key must be new.
    fn push(&mut self, entry: Entry) {
        if self.entries.len() > 2 * self.len() + 8 {
            self.close_gaps();
        }
        self.entries.push(entry);
        self.enter(self.entries.len() - 1);
        self.additions = self.additions.wrapping_add(1);
    }

    fn close_gaps(&mut self) {
        self.entries = self.entries().collect();
        self.table = HashTable::with_capacity(self.entries.len());
        (0..self.entries.len()).for_each(|index| self.enter(index));
    }

    fn enter(&mut self, index: usize) {
        let hash_at = |&index: &u32| spread(self.entries[index as usize].hash);
        self.table.insert_unique(hash_at(&(index as u32)), index as u32, hash_at);
    }
}

impl Heap {
    /// Where the entry with this key lies.
    #[inline(always)]
    pub fn dict_find(&self, dict: Handle, hash: i64, key: Value) -> Attempt<Option<usize>> {
        // Most keys that are looked for are there, as the very same value or the same text.
        let Dict { entries, table, .. } = &self.dicts[dict];
        let key_at = |&index: &u32| entries[index as usize].key;
        let found = match key {
            Value::Int(number) => table
                .find(spread(hash), |at| matches!(key_at(at), Value::Int(own) if own == number)),
            Value::Short(word) => table
                .find(spread(hash), |at| matches!(key_at(at), Value::Short(own) if own == word)),
            Value::Text(_) => table.find(spread(hash), |at| self.are_one_text(key_at(at), key)),
            _ => None,
        };
        match found {
            Some(&index) => Ok(Some(index as usize)),
            None => self.dict_find_by(dict, hash, |found| self.matches(found, key)),
        }
    }

    #[inline(never)]
    pub fn dict_find_by(
        &self,
        dict: Handle,
        hash: i64,
        is_wanted: impl Fn(Value) -> Attempt<bool>,
    ) -> Attempt<Option<usize>> {
        let dict = &self.dicts[dict];
        let mut candidates = dict.with_hash(hash);
        let Some(first) = candidates.next() else { return Ok(None) };
        let Some(second) = candidates.next() else {
            return Ok(is_wanted(dict.entries[first].key)?.then_some(first));
        };
        // The table's own order depends on the processor, and the work that is counted must not.
        let mut candidates: Vec<usize> = [first, second].into_iter().chain(candidates).collect();
        self.charge(4 * price::ITEM * candidates.len() as u64)?;
        candidates.sort_unstable();
        for index in candidates {
            if is_wanted(dict.entries[index].key)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    pub fn dict_get(&self, dict: Handle, key: Value) -> Attempt<Option<Value>> {
        let found = self.dict_find(dict, self.hash(key)?, key)?;
        Ok(found.map(|index| self.dicts[dict].entries[index].value))
    }

    pub fn dict_insert(&mut self, dict: Handle, key: Value, value: Value) -> Attempt<()> {
        let hash = self.hash(key)?;
        let found = self.dict_find(dict, hash, key)?;
        self.dict_put(dict, found, Entry { hash, key, value })
    }

    /// `found` is what [`Self::dict_find`] has said about the entry's key.
    #[inline(always)]
    pub fn dict_put(&mut self, dict: Handle, found: Option<usize>, entry: Entry) -> Attempt<()> {
        if let Some(index) = found {
            self.dicts[dict].entries[index].value = entry.value;
        } else {
            self.check_size(self.dicts[dict].bytes() + ENTRY_BYTES)?;
            self.grew(ENTRY_BYTES);
            self.dicts[dict].push(entry);
        }
        Ok(())
    }

    /// The value that the key had.
    pub fn dict_remove(&mut self, dict: Handle, key: Value) -> Attempt<Option<Value>> {
        let found = self.dict_find(dict, self.hash(key)?, key)?;
        Ok(found.map(|index| self.dicts[dict].remove(index).value))
    }

    /// Adds the entries of another dictionary.
    pub fn dict_add_all(&mut self, dict: Handle, other: Handle) -> Attempt<()> {
        self.charge(4 * price::ITEM * self.dicts[other].slots().len() as u64)?;
        let (mut old, mut new) = (Vec::new(), Vec::new());
        for entry in self.dicts[other].entries() {
            match self.dict_find(dict, entry.hash, entry.key)? {
                Some(index) => old.push((Some(index), entry)),
                None => new.push((None, entry)),
            }
        }
        // A new key may move the entries, so those come last.
        old.into_iter().chain(new).try_for_each(|(found, entry)| self.dict_put(dict, found, entry))
    }
}
