//! Ranges, and the slices of sequences, which are ranges of positions.

use num_traits::Signed;

use crate::interpreter::heap::Heap;
use crate::interpreter::symbols::Special;
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::{Handle, VALUE_BYTES, Value};
use crate::work::price;

/// The numbers of a range. They are wide, so that nothing overflows between two of 64 bits.
#[derive(Clone, Copy, Debug)]
pub struct Progression {
    pub start: i128,
    pub stop: i128,
    pub step: i128,
}

impl Progression {
    pub fn count(self) -> i128 {
        let distance = (self.stop - self.start) * self.step.signum();
        match self.step.abs() {
            _ if distance <= 0 => 0,
            1 => distance,
            stride => (distance - 1) / stride + 1,
        }
    }

    pub fn at(self, index: i128) -> i128 {
        self.start + index * self.step
    }

    pub fn spans(self, number: i128) -> bool {
        if self.step > 0 {
            self.start <= number && number < self.stop
        } else {
            self.stop < number && number <= self.start
        }
    }

    pub fn position(self, number: i128) -> Option<i128> {
        let distance = number - self.start;
        (self.spans(number) && distance % self.step == 0).then(|| distance / self.step)
    }

    /// All that tells it from a range with other numbers.
    pub fn essence(self) -> [Value; 3] {
        let count = self.count();
        let part =
            |number: i128, matters| if matters { Value::Int(number as i64) } else { Value::None };
        [part(count, true), part(self.start, count > 0), part(self.step, count > 1)]
    }

    /// Of a slice that was fitted to a sequence.
    fn indices(self) -> impl ExactSizeIterator<Item = usize> {
        (0..self.count() as usize).map(move |index| self.at(index as i128) as usize)
    }

    /// Like [`Self::indices`], if the step is 1.
    fn stretch(self) -> std::ops::Range<usize> {
        self.start as usize..self.stop.max(self.start) as usize
    }
}

fn too_large() -> Trap {
    Trap::unsupported("a range of numbers that need more than 64 bits")
}

impl Heap {
    pub fn progression(&self, range: Handle) -> Progression {
        let part = |index| self.rows[range].at(index).and_then(Value::as_int).unwrap_or(1).into();
        Progression { start: part(0), stop: part(1), step: part(2) }
    }

    /// From the one, two or three arguments of `range`.
    pub fn range(&mut self, arguments: &[Value]) -> Attempt {
        let mut parts = [0, 0, 1];
        let first = usize::from(arguments.len() == 1);
        for (part, &argument) in parts[first..].iter_mut().zip(arguments) {
            *part = match argument {
                Value::Big(_) => return Err(too_large()),
                _ => self
                    .index(argument)
                    .map_err(|trap| trap.because(self.wrong_types("range", arguments)))?,
            };
        }
        if parts[2] == 0 {
            return Err(self.zero_step("range() arg 3 must not be zero"));
        }
        Ok(Value::Range(self.row(&parts.map(Value::Int))))
    }

    fn zero_step(&self, message: &str) -> Trap {
        Trap::error(Type::ValueError, message).because(self.unusable("step", Value::Int(0)))
    }

    /// A bound of a slice, or `None` if it is left out. A huge one is cut down.
    #[inline(always)]
    pub fn bound(&self, value: Value) -> Attempt<Option<i64>> {
        match value {
            Value::Unset | Value::None => Ok(None),
            Value::Int(number) => Ok(Some(number)),
            _ => self.unusual_bound(value),
        }
    }

    #[cold]
    fn unusual_bound(&self, value: Value) -> Attempt<Option<i64>> {
        match value {
            Value::Big(big) if self.bigs[big].is_negative() => Ok(Some(-i64::MAX)),
            Value::Big(_) => Ok(Some(i64::MAX)),
            _ => value.as_int().map(Some).ok_or_else(|| {
                let message = "slice indices must be integers or None or have an __index__ method";
                Trap::error(Type::TypeError, message).because(self.wrong_types("[:]", &[value]))
            }),
        }
    }

    /// The positions that a slice picks from so many.
    #[inline(always)]
    fn fit(&self, [start, stop, step]: [Value; 3], length: i128) -> Attempt<Progression> {
        let step = i128::from(self.bound(step)?.unwrap_or(1));
        if step == 0 {
            return Err(self.zero_step("slice step cannot be zero"));
        }
        let (lowest, highest) = if step > 0 { (0, length) } else { (-1, length - 1) };
        let (first, last) = if step > 0 { (lowest, highest) } else { (highest, lowest) };
        let place = |bound: i64| {
            let bound = i128::from(bound);
            if bound < 0 { (bound + length).max(lowest) } else { bound.min(highest) }
        };
        let start = self.bound(start)?.map_or(first, place);
        Ok(Progression { start, stop: self.bound(stop)?.map_or(last, place), step })
    }

    /// The start, stop and step of a `slice`.
    pub fn bounds(&self, slice: Handle) -> [Value; 3] {
        [0, 1, 2].map(|index| self.rows[slice].at(index).unwrap_or(Value::None))
    }

    pub fn slice(&mut self, container: Value, bounds: [Value; 3]) -> Attempt {
        match container {
            Value::List(row) | Value::Tuple(row) => {
                let items = &self.rows[row];
                let picked = self.fit(bounds, items.len() as i128)?;
                let is_list = matches!(container, Value::List(_));
                let items = match picked.step {
                    1 if !is_list && picked.stretch().len() == items.len() => return Ok(container),
                    1 => items[picked.stretch()].to_vec(),
                    _ => picked.indices().map(|index| items[index]).collect(),
                };
                Ok(if is_list { self.list(items) } else { self.tuple(&items) })
            }
            Value::Short(_) | Value::Text(_) => self.slice_text(container, bounds),
            Value::Range(row) => self.slice_range(self.progression(row), bounds),
            _ => {
                let key = Value::Slice(
                    self.row(&bounds.map(|bound| bound.if_set().unwrap_or(Value::None))),
                );
                match self.call_special(Special::GetItem, &[container, key])? {
                    Some(answer) => Ok(answer),
                    None => self.item(container, key),
                }
            }
        }
    }

    fn slice_text(&mut self, value: Value, bounds: [Value; 3]) -> Attempt {
        let picked = self.fit(bounds, self.text_length(value)? as i128)?;
        let text = self.known_text(value);
        let bytes = text.as_bytes();
        if picked.step == 1 {
            let stretch = self.bytes_at(value, picked.stretch())?;
            return Ok(match Value::short(&bytes[stretch.clone()]) {
                Some(short) => short,
                None if stretch.len() == bytes.len() => value,
                None => self.piece_of(value, stretch),
            });
        }
        let piece: String = if text.is_ascii() {
            self.charge(2 * picked.count() as u64)?;
            picked.indices().map(|index| char::from(bytes[index])).collect()
        } else {
            self.charge(4 * bytes.len() as u64)?;
            let characters: Vec<char> = text.chars().collect();
            picked.indices().map(|index| characters[index]).collect()
        };
        Ok(self.text(&piece))
    }

    fn slice_range(&mut self, range: Progression, bounds: [Value; 3]) -> Attempt {
        if matches!(bounds[2], Value::Big(_)) || range.count() > i64::MAX.into() {
            return Err(too_large());
        }
        let picked = self.fit(bounds, range.count())?;
        let mut parts = [Value::None; 3];
        let numbers = [range.at(picked.start), range.at(picked.stop), range.step * picked.step];
        for (part, number) in parts.iter_mut().zip(numbers) {
            *part = Value::Int(number.try_into().map_err(|_| too_large())?);
        }
        Ok(Value::Range(self.row(&parts)))
    }

    pub fn set_slice(&mut self, list: Handle, bounds: [Value; 3], iterable: Value) -> Attempt<()> {
        let picked = self.fit(bounds, self.rows[list].len() as i128)?;
        if !self.is_iterable(iterable) {
            let message = match picked.step {
                1 => "can only assign an iterable",
                _ => "must assign iterable to extended slice",
            };
            return Err(
                Trap::error(Type::TypeError, message).because(self.wrong_types("for", &[iterable]))
            );
        }
        let items = self.items(iterable)?;
        let (given, wanted) = (items.len(), picked.indices().len());
        if given == wanted {
            picked.indices().zip(items).for_each(|(index, item)| self.rows[list][index] = item);
            return Ok(());
        }
        if picked.step != 1 {
            let message = format!(
                "attempt to assign sequence of size {given} to extended slice of size {wanted}"
            );
            return Err(Trap::error(Type::ValueError, message));
        }
        self.splice(list, picked, items)
    }

    pub fn delete_slice(&mut self, list: Handle, bounds: [Value; 3]) -> Attempt<()> {
        let length = self.rows[list].len();
        let picked = self.fit(bounds, length as i128)?;
        if picked.step == 1 {
            return self.splice(list, picked, Vec::new());
        }
        self.charge(price::ITEM * length as u64)?;
        picked.indices().for_each(|index| self.rows[list][index] = Value::Unset);
        self.rows[list].as_vec().retain(|item| *item != Value::Unset);
        Ok(())
    }

    fn splice(&mut self, list: Handle, place: Progression, items: Vec<Value>) -> Attempt<()> {
        let (length, place) = (self.rows[list].len(), place.stretch());
        self.check_length(length - place.len() + items.len())?;
        self.grew(VALUE_BYTES * items.len().saturating_sub(place.len()));
        if place.end == length {
            self.rows[list].truncate(place.start);
            self.rows[list].extend(&items);
        } else {
            self.charge(length as u64 / 2)?;
            self.rows[list].as_vec().splice(place, items);
        }
        Ok(())
    }
}
