//! The algebra of sets and views. Each operation adds and removes in the same order as CPython's,
//! since that decides the order of the result.

use super::compare::{is_items_view, is_set_view};
use crate::interpreter::heap::set::{Set, Slot};
use crate::interpreter::heap::{Heap, OBJECT_BYTES};
use crate::interpreter::trap::Attempt;
use crate::interpreter::types::Type;
use crate::interpreter::value::{Handle, Value, View};
use crate::language::Operator;
use crate::work::price;

impl Heap {
    /// `{a, b, c}`. CPython's compiler makes a frozen set of three constants or more, and then
    /// another from the members of that. The display is a copy of it, unless it may stay frozen.
    pub fn set_display(
        &mut self,
        items: &[Value],
        are_constants: bool,
        is_frozen: bool,
    ) -> Attempt {
        let mut set = self.empty_set(false);
        items.iter().try_for_each(|&item| self.set_add(set, item))?;
        if is_frozen || (are_constants && items.len() > 2) {
            set = self.set_of_members(self.sets[set].members().collect(), true)?;
            if !is_frozen {
                set = self.set_of(Value::Set(set), false)?;
            }
        }
        Ok(Value::Set(set))
    }

    pub fn set_extend(&mut self, set: Handle, iterable: Value) -> Attempt<()> {
        match self.add_all(set, iterable) {
            Err(trap) if trap.calls_python() => {
                self.call_prelude("_add_all", &[Value::Set(set), iterable]).map(drop)
            }
            done => done,
        }
    }

    pub fn empty_set(&mut self, is_frozen: bool) -> Handle {
        self.grew(OBJECT_BYTES);
        self.sets.add(Set::new(is_frozen))
    }

    pub fn set_of(&mut self, iterable: Value, is_frozen: bool) -> Attempt<Handle> {
        let set = self.empty_set(is_frozen);
        self.add_all(set, iterable)?;
        Ok(set)
    }

    /// No two of the members may be equal.
    fn set_of_members(&mut self, members: Vec<Slot>, is_frozen: bool) -> Attempt<Handle> {
        let set = self.empty_set(is_frozen);
        members.into_iter().try_for_each(|member| self.set_add_new(set, member))?;
        Ok(set)
    }

    pub fn as_set(&mut self, iterable: Value) -> Attempt<Handle> {
        if let Value::Set(set) = iterable { Ok(set) } else { self.set_of(iterable, false) }
    }

    /// The items of any iterable, with their hashes.
    fn hashed_items(&mut self, iterable: Value) -> Attempt<Vec<Slot>> {
        if let Value::Set(set) = iterable {
            self.charge(price::ITEM * self.sets[set].slots().len() as u64)?;
            return Ok(self.sets[set].members().collect());
        }
        let items = self.items(iterable)?;
        self.charge(2 * price::ITEM * items.len() as u64)?;
        items.into_iter().map(|item| self.hashed(item)).collect()
    }

    fn is_plain_dict(&self, value: Value) -> bool {
        self.class_of(value) == Type::Dict.handle()
    }

    fn add_all(&mut self, set: Handle, iterable: Value) -> Attempt<()> {
        if let Value::Set(other) = iterable {
            return self.set_merge(set, other);
        }
        let items = self.items(iterable)?;
        self.charge(2 * price::ITEM * items.len() as u64)?;
        if self.is_plain_dict(iterable) {
            self.set_reserve(set, items.len())?;
        }
        items.into_iter().try_for_each(|item| self.set_add(set, item))
    }

    /// For each item, the member that is equal to it.
    fn counterparts(&self, set: Handle, items: &[Slot]) -> Attempt<Vec<Option<Slot>>> {
        let find = |&item| Ok(self.set_find(set, item)?.map(|index| self.sets[set].slots()[index]));
        items.iter().map(find).collect()
    }

    pub fn discard_all(&mut self, set: Handle, iterable: Value) -> Attempt<()> {
        if iterable == Value::Set(set) {
            self.sets[set].clear();
            return Ok(());
        }
        let items = self.hashed_items(iterable)?;
        for member in self.counterparts(set, &items)?.into_iter().flatten() {
            self.set_remove_known(set, member);
        }
        self.set_tidy(set)
    }

    /// Removes the items that are members, and adds the others.
    fn toggle_all(&mut self, set: Handle, iterable: Value) -> Attempt<()> {
        if iterable == Value::Set(set) {
            self.sets[set].clear();
            return Ok(());
        }
        let distinct = if self.is_plain_dict(iterable) {
            iterable
        } else {
            Value::Set(self.as_set(iterable)?)
        };
        let items = self.hashed_items(distinct)?;
        for (member, item) in self.counterparts(set, &items)?.into_iter().zip(items) {
            match member {
                Some(member) => self.set_remove_known(set, member),
                None => self.set_add_new(set, item)?,
            }
        }
        Ok(())
    }

    pub fn union(&mut self, set: Handle, others: &[Value]) -> Attempt<Handle> {
        let union = self.set_of(Value::Set(set), self.sets[set].is_frozen)?;
        for &other in others.iter().filter(|&&other| other != Value::Set(set)) {
            self.add_all(union, other)?;
        }
        Ok(union)
    }

    pub fn intersection(&mut self, set: Handle, other: Value) -> Attempt<Handle> {
        let is_frozen = self.sets[set].is_frozen;
        let shared = match other {
            Value::Set(other) if other == set => return self.union(set, &[]),
            Value::Set(other) if self.sets[other].len() > self.sets[set].len() => {
                self.members_where(set, other, true)?
            }
            Value::Set(other) => self.members_where(other, set, true)?,
            _ => return self.filtered(other, Value::Set(set), is_frozen),
        };
        self.set_of_members(shared, is_frozen)
    }

    /// The items of an iterable that a container has.
    fn filtered(&mut self, iterable: Value, container: Value, is_frozen: bool) -> Attempt<Handle> {
        let shared = self.empty_set(is_frozen);
        for item in self.items(iterable)? {
            self.charge(4 * price::ITEM)?;
            if self.contains(container, item)? {
                self.set_add(shared, item)?;
            }
        }
        Ok(shared)
    }

    pub fn difference(&mut self, set: Handle, other: Value) -> Attempt<Handle> {
        let can_look_up = matches!(other, Value::Set(_)) || self.is_plain_dict(other);
        if !can_look_up || self.sets[set].len() / 4 > self.length(other)? {
            let rest = self.union(set, &[])?;
            self.discard_all(rest, other)?;
            return Ok(rest);
        }
        let other = self.as_set(other)?;
        self.set_of_members(self.members_where(set, other, false)?, self.sets[set].is_frozen)
    }

    pub fn symmetric_difference(&mut self, set: Handle, other: Value) -> Attempt<Handle> {
        let result = self.set_of(other, self.sets[set].is_frozen)?;
        self.toggle_all(result, Value::Set(set))?;
        Ok(result)
    }

    pub fn move_members(&mut self, from: Handle, to: Handle) {
        let members = std::mem::take(&mut self.sets[from]);
        self.sets[to].replace_members(members);
    }

    pub fn change_set(&mut self, set: Handle, operator: Operator, other: Value) -> Attempt<()> {
        match operator {
            Operator::BitOr => self.set_extend(set, other),
            Operator::Subtract => self.discard_all(set, other),
            Operator::BitXor => self.toggle_all(set, other),
            _ => {
                let shared = self.intersection(set, other)?;
                self.move_members(shared, set);
                Ok(())
            }
        }
    }

    /// `|`, `&`, `-` and `^`. `None` if they do not apply.
    pub fn set_arithmetic(
        &mut self,
        left: Value,
        operator: Operator,
        right: Value,
        in_place: bool,
    ) -> Attempt<Option<Value>> {
        let result = match (left, right) {
            (Value::Set(set), Value::Set(_)) => match operator {
                _ if in_place && !self.sets[set].is_frozen => {
                    self.change_set(set, operator, right)?;
                    set
                }
                Operator::BitOr => self.union(set, &[right])?,
                Operator::Subtract => self.difference(set, right)?,
                Operator::BitXor => self.symmetric_difference(set, right)?,
                _ => self.intersection(set, right)?,
            },
            _ if is_set_view(left) || is_set_view(right) => {
                self.view_arithmetic(left, operator, right)?
            }
            _ => return Ok(None),
        };
        Ok(Some(Value::Set(result)))
    }

    /// One side is a view, and the other any iterable.
    fn view_arithmetic(
        &mut self,
        left: Value,
        operator: Operator,
        right: Value,
    ) -> Attempt<Handle> {
        if operator == Operator::BitAnd {
            return self.view_intersection(left, right);
        }
        let source = match left {
            _ if operator == Operator::BitXor && is_items_view(left) && is_items_view(right) => {
                let made = self.call_prelude("_differing_items", &[left, right])?;
                return self.as_set(made);
            }
            Value::View(view) if view.view() == View::Keys => Value::Dict(view.handle()),
            _ => left,
        };
        let result = self.set_of(source, false)?;
        match operator {
            Operator::BitOr => self.add_all(result, right)?,
            _ => self.change_set(result, operator, right)?,
        }
        Ok(result)
    }

    fn view_intersection(&mut self, left: Value, right: Value) -> Attempt<Handle> {
        let (view, other) = if is_set_view(left) { (left, right) } else { (right, left) };
        let is_other_searched = match other {
            Value::Set(set) => {
                !self.sets[set].is_frozen && self.length(view)? <= self.sets[set].len()
            }
            _ => is_set_view(other) && self.length(view)? < self.length(other)?,
        };
        if is_other_searched {
            self.filtered(view, other, false)
        } else {
            self.filtered(other, view, false)
        }
    }
}
