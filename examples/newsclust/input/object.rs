//! One JSON object into a [`Record`], borrowing its strings and passing over other keys.

use std::borrow::Cow;
use std::fmt;

use anyhow::{Result, anyhow};
use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::fields::{Names, Slot};
use super::record::{Record, Value};

/// The keys of the last object and what they stood for. The next nearly always has the same.
#[derive(Default)]
pub struct Keys(Vec<(String, Option<Slot>)>);

impl Keys {
    pub fn read<'a>(
        &mut self,
        json: &'a str,
        names: &Names,
        record: &mut Record<'a>,
    ) -> Result<()> {
        let mut parser = serde_json::Deserializer::from_str(json);
        let visitor = ObjectVisitor { keys: self, names, record };
        parser.deserialize_map(visitor).and_then(|()| parser.end()).map_err(invalid)
    }

    fn slot(&mut self, index: usize, key: &str, names: &Names) -> Option<Slot> {
        if index == self.0.len() {
            self.0.push((key.to_owned(), names.slot(key)));
        } else if self.0[index].0 != key {
            self.0[index] = (key.to_owned(), names.slot(key));
        }
        self.0[index].1
    }
}

/// The cause of a bad row, without the parser's line number, which counts from the object's start.
fn invalid(error: serde_json::Error) -> anyhow::Error {
    anyhow!("invalid JSON: {}", error.to_string().replace(" at line 1 column", " at column"))
}

struct ObjectVisitor<'r, 'a> {
    keys: &'r mut Keys,
    names: &'r Names,
    record: &'r mut Record<'a>,
}

impl<'a> Visitor<'a> for ObjectVisitor<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an article, as an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        let mut index = 0;
        while let Some(Value::Text(key)) = map.next_key()? {
            match self.keys.slot(index, &key, self.names) {
                Some(slot) => self.record.offer(slot, map.next_value()?),
                None => drop(map.next_value::<IgnoredAny>()?),
            }
            index += 1;
        }
        Ok(())
    }
}

impl<'a> Deserialize<'a> for Value<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'a> Visitor<'a> for ValueVisitor {
    type Value = Value<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_borrowed_str<E>(self, text: &'a str) -> Result<Value<'a>, E> {
        Ok(Value::Text(Cow::Borrowed(text)))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value<'a>, E> {
        Ok(Value::Text(Cow::Owned(text.to_owned())))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value<'a>, E> {
        Ok(whole_number(number.into()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value<'a>, E> {
        Ok(whole_number(number.into()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value<'a>, E> {
        Ok(Value::Number(number))
    }

    fn visit_bool<E>(self, _: bool) -> Result<Value<'a>, E> {
        Ok(Value::Unusable("true or false"))
    }

    fn visit_unit<E>(self) -> Result<Value<'a>, E> {
        Ok(Value::Missing)
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Value<'a>, A::Error> {
        let (mut numbers, mut has_others) = (Vec::new(), false);
        while let Some(value) = list.next_element()? {
            match value {
                Value::Number(number) => numbers.push(number as f32),
                _ => has_others = true,
            }
        }
        Ok(match (has_others, numbers.is_empty()) {
            (true, _) => Value::Unusable("a list"),
            (false, true) => Value::Missing,
            (false, false) => Value::Numbers(numbers),
        })
    }

    /// News APIs give a source as `{"name": ...}`, and WordPress a title as `{"rendered": ...}`.
    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Value<'a>, A::Error> {
        let mut found = Value::Unusable("an object");
        while let Some((key, value)) = map.next_entry::<String, Value<'a>>()? {
            if matches!(key.as_str(), "name" | "title" | "rendered") {
                found = value;
            }
        }
        Ok(found)
    }
}

/// A number too long for a float keeps its digits, since it may be an id.
fn whole_number(number: i128) -> Value<'static> {
    if number.abs() < 1 << f64::MANTISSA_DIGITS {
        Value::Number(number as f64)
    } else {
        Value::Text(number.to_string().into())
    }
}
