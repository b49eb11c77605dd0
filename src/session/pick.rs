//! Reading one fact of anything that serde can write, without converting the others.

use std::fmt;

use serde::ser::{self, Impossible, Serialize, SerializeMap, SerializeStruct, Serializer};
use serde_json::Value as Json;

pub fn fact(facts: &impl Serialize, name: &str) -> Option<Json> {
    let mut picker = Picker { name, is_next: false, found: None };
    facts.serialize(&mut picker).ok();
    picker.found
}

struct Picker<'a> {
    name: &'a str,
    /// Whether the key that was written last is the name.
    is_next: bool,
    found: Option<Json>,
}

/// Ends the writing: the fact is found, or this is no set of facts.
#[derive(Debug)]
struct Enough;

impl fmt::Display for Enough {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("stopped")
    }
}

impl std::error::Error for Enough {}

impl ser::Error for Enough {
    fn custom<T>(_: T) -> Self {
        Self
    }
}

impl SerializeMap for &mut Picker<'_> {
    type Ok = ();
    type Error = Enough;

    fn serialize_key<T: ?Sized + Serialize>(&mut self, key: &T) -> Result<(), Enough> {
        key.serialize(&mut **self)
    }

    fn serialize_value<T: ?Sized + Serialize>(&mut self, value: &T) -> Result<(), Enough> {
        if !self.is_next {
            return Ok(());
        }
        self.found = serde_json::to_value(value).ok();
        Err(Enough)
    }

    fn end(self) -> Result<(), Enough> {
        Ok(())
    }
}

impl SerializeStruct for &mut Picker<'_> {
    type Ok = ();
    type Error = Enough;

    fn serialize_field<T: ?Sized + Serialize>(
        &mut self,
        key: &'static str,
        value: &T,
    ) -> Result<(), Enough> {
        self.serialize_entry(key, value)
    }

    fn end(self) -> Result<(), Enough> {
        Ok(())
    }
}

/// Defines the methods for all that is neither a set of facts nor a fact's name.
macro_rules! refuse {
    ($($method:ident$(<$generic:ident>)?($($argument:ty),*) -> $ok:ty;)*) => {
        $(fn $method$(<$generic: ?Sized + Serialize>)?(self, $(_: $argument),*) -> Result<$ok, Enough> {
            Err(Enough)
        })*
    };
}

type Nothing = Impossible<(), Enough>;
type Word = &'static str;

impl Serializer for &mut Picker<'_> {
    type Ok = ();
    type Error = Enough;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeSeq = Nothing;
    type SerializeTuple = Nothing;
    type SerializeTupleStruct = Nothing;
    type SerializeTupleVariant = Nothing;
    type SerializeStructVariant = Nothing;

    fn serialize_map(self, _: Option<usize>) -> Result<Self, Enough> {
        Ok(self)
    }

    fn serialize_struct(self, _: Word, _: usize) -> Result<Self, Enough> {
        Ok(self)
    }

    fn serialize_str(self, key: &str) -> Result<(), Enough> {
        self.is_next = key == self.name;
        Ok(())
    }

    refuse! {
        serialize_bool(bool) -> (); serialize_char(char) -> (); serialize_bytes(&[u8]) -> ();
        serialize_i8(i8) -> (); serialize_i16(i16) -> (); serialize_i32(i32) -> ();
        serialize_i64(i64) -> (); serialize_u8(u8) -> (); serialize_u16(u16) -> ();
        serialize_u32(u32) -> (); serialize_u64(u64) -> (); serialize_f32(f32) -> ();
        serialize_f64(f64) -> (); serialize_none() -> (); serialize_some<T>(&T) -> ();
        serialize_unit() -> (); serialize_unit_struct(Word) -> ();
        serialize_unit_variant(Word, u32, Word) -> ();
        serialize_newtype_struct<T>(Word, &T) -> ();
        serialize_newtype_variant<T>(Word, u32, Word, &T) -> ();
        serialize_seq(Option<usize>) -> Nothing; serialize_tuple(usize) -> Nothing;
        serialize_tuple_struct(Word, usize) -> Nothing;
        serialize_tuple_variant(Word, u32, Word, usize) -> Nothing;
        serialize_struct_variant(Word, u32, Word, usize) -> Nothing;
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{lines, run, session};

    #[test]
    fn a_picked_fact_is_the_one_that_json_shows() {
        let mut session = session(1);
        for outcome in lines().iter().flat_map(|line| run(&mut session, line)) {
            let all = serde_json::to_value(&outcome).unwrap();
            for (name, fact) in all.as_object().unwrap() {
                assert_eq!(super::fact(&outcome, name).as_ref(), Some(fact), "{name} of {all}");
            }
            assert_eq!(super::fact(&outcome, "no_such_fact"), None);
        }
    }
}
