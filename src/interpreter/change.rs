//! Changing an item inside a list, wholly or not at all.

use triomphe::Arc;

use super::operators::arithmetic;
use super::sequences::{can_join, copied_bytes, from_start, join, position_in};
use super::value::Items;
use super::{Computed, EvalError, Value, cost};
use crate::language::{Edit, Operator};
use crate::limits::Limit;

/// A change inside a list that is known to be possible.
pub struct PlannedChange {
    item: Value,
    edit: Edit,
    added_bytes: usize,
    replaced_bytes: usize,
    /// The memory that making it takes.
    pub new_bytes: usize,
    /// The work besides that.
    pub work: u64,
}

impl PlannedChange {
    /// Plans an edit of what lies at the end of `path`.
    #[inline]
    pub fn plan(root: &Value, path: &[Value], edit: Edit, item: Value) -> Result<Self, EvalError> {
        // Copying a list shares its items, so all further down the path is copied too.
        let copy_of =
            |value: &Value, above| if above > 0 { value.own_bytes() } else { copied_bytes(value) };
        let (mut target, mut copied) = (root, 0);
        for index in path {
            let Value::List(list) = target else {
                return Err(EvalError::mismatch("[ ] =", [target]));
            };
            copied += copy_of(target, copied);
            target = &list.items[position_in(target, list.items.len(), index)?];
        }
        let (added_bytes, replaced_bytes, new_bytes) = match (edit, target) {
            (Edit::Set, _) => (item.bytes(), target.bytes(), copied),
            (Edit::Append, Value::List(_)) => {
                (item.bytes(), 0, copied + copy_of(target, copied) + size_of::<Value>())
            }
            (Edit::Append, _) => return Err(EvalError::mismatch("append", [target])),
            (Edit::Combine(Operator::Add), _) if can_join(target, &item) => {
                (item.content_bytes(), 0, copied + copy_of(target, copied) + item.own_bytes())
            }
            (Edit::Combine(operator), _) => {
                return Self::combined(root, path, [target, &item], operator);
            }
        };
        Limit::ValueBytes.check(root.content_bytes() - replaced_bytes + added_bytes)?;
        let levels = path.len() + usize::from(matches!(edit, Edit::Append));
        item.check_depth(levels)?;
        let was_searched = Limit::Nesting.check(levels + item.depth()).is_err();
        let work = 40 * levels as u64 + if was_searched { item.bytes() as u64 } else { 0 };
        Ok(Self { item, edit, added_bytes, replaced_bytes, new_bytes, work })
    }

    /// Plans to set the item to what an operator makes of two values.
    fn combined(
        root: &Value,
        path: &[Value],
        [left, right]: [&Value; 2],
        operator: Operator,
    ) -> Result<Self, EvalError> {
        let mut planned = Self::plan(root, path, Edit::Set, arithmetic(left, operator, right)?)?;
        planned.new_bytes += planned.item.unshared_bytes();
        planned.work += cost::of_arithmetic(left, operator, right);
        Ok(planned)
    }

    #[inline]
    pub fn apply(self, mut target: &mut Value, path: &[Value]) -> Result<(), Limit> {
        let levels = path.len() + usize::from(matches!(self.edit, Edit::Append));
        for level in 0..levels {
            let Value::List(list) = target else { return Ok(()) };
            let list = Arc::make_mut(list);
            list.bytes = list.bytes - self.replaced_bytes + self.added_bytes;
            list.depth = list.depth.max(levels - level + self.item.depth());
            let Some(at) = path
                .get(level)
                .and_then(|index| Some(from_start(index.whole()?, list.items.len())))
            else {
                list.items.push(self.item);
                return Ok(());
            };
            target = &mut list.items[at];
        }
        match self.edit {
            Edit::Combine(_) => join(target, &self.item)?,
            _ => *target = self.item,
        }
        Ok(())
    }
}

/// Lets `act` change the list at the end of `path`, and keeps the sizes on the way to it right.
pub fn within(
    value: &mut Value,
    path: &[Value],
    act: impl FnOnce(&mut Items<Value>) -> Option<Computed>,
) -> Option<Computed> {
    let Value::List(list) = value else { return None };
    let list = Arc::make_mut(list);
    let Some((index, rest)) = path.split_first() else { return act(list) };
    let at = from_start(index.whole()?, list.items.len());
    let item = list.items.get_mut(at)?;
    let (before, result) = (item.bytes(), within(item, rest, act));
    (list.bytes, list.depth) =
        (list.bytes - before + item.bytes(), list.depth.max(1 + item.depth()));
    result
}
