//! One JSON object into a [`Record`], borrowing its strings and passing over other keys.

use std::borrow::Cow;
use std::fmt;

use anyhow::{Result, anyhow, ensure};
use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::intake::{Field, Keys, Names, Record, Value, quoted};

impl Keys {
    pub fn read<'a>(
        &mut self,
        json: &'a str,
        names: &Names,
        record: &mut Record<'a>,
    ) -> Result<()> {
        let is_object = json.trim_ascii_start().starts_with('{');
        ensure!(is_object, "invalid JSON: an article is an object, but this is {}", quoted(json));
        let mut parser = serde_json::Deserializer::from_str(json);
        let reader = Reader { keys: self, names, record };
        parser.deserialize_map(reader).and_then(|()| parser.end()).map_err(invalid)
    }

    /// Reads the value of this key, which is all of `json`.
    pub(super) fn read_value<'a>(
        &mut self,
        json: &'a str,
        names: &Names,
        record: &mut Record<'a>,
    ) -> serde_json::Result<()> {
        let mut parser = serde_json::Deserializer::from_str(json);
        Reader { keys: self, names, record }.deserialize(&mut parser)?;
        parser.end()
    }
}

/// The cause of a bad row, without the parser's line number, which counts from the object's start.
fn invalid(error: serde_json::Error) -> anyhow::Error {
    anyhow!("invalid JSON: {}", error.to_string().replace(" at line 1 column", " at column"))
}

#[derive(Deserialize)]
struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

/// Offers the value of one key, and those inside it.
struct Reader<'r, 'a> {
    keys: &'r mut Keys,
    names: &'r Names,
    record: &'r mut Record<'a>,
}

impl<'a> Reader<'_, 'a> {
    #[inline]
    fn offer<E>(self, value: Value<'a>) -> Result<(), E> {
        if let Some(slot) = self.keys.key.slot {
            self.record.offer(slot, value);
        }
        Ok(())
    }

    /// A number too long for a float keeps its digits, since it may be an id.
    fn whole_number<E>(self, number: i128) -> Result<(), E> {
        let fits = number.abs() < 1 << f64::MANTISSA_DIGITS;
        self.offer(if fits {
            Value::Number(number as f64)
        } else {
            Value::Text(number.to_string().into())
        })
    }
}

impl<'a> DeserializeSeed<'a> for Reader<'_, 'a> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for Reader<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_borrowed_str<E>(self, text: &'a str) -> Result<(), E> {
        self.offer(Value::Text(Cow::Borrowed(text)))
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.offer(Value::Text(Cow::Owned(text.to_owned())))
    }

    fn visit_u64<E>(self, number: u64) -> Result<(), E> {
        self.whole_number(number.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<(), E> {
        self.whole_number(number.into())
    }

    fn visit_f64<E>(self, number: f64) -> Result<(), E> {
        self.offer(Value::Number(number))
    }

    fn visit_bool<E>(self, _: bool) -> Result<(), E> {
        self.offer(Value::Unusable("true or false"))
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.offer(Value::Missing)
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<(), A::Error> {
        if self.keys.key.slot.is_some_and(|slot| slot.field == Field::Embedding) {
            let (mut numbers, mut has_others) = (Vec::new(), false);
            while let Some(value) = list.next_element::<serde_json::Value>()? {
                numbers.extend(value.as_f64().map(|number| number as f32));
                has_others |= !value.is_number();
            }
            return self.offer(match (has_others, numbers.is_empty()) {
                (true, _) => Value::Unusable("a list"),
                (false, true) => Value::Missing,
                (false, false) => Value::Numbers(numbers),
            });
        }
        let Self { keys, names, record } = self;
        if keys.key.leads_on {
            list.next_element_seed(Reader { keys, names, record })?;
        }
        let mut value = Value::Missing;
        while list.next_element::<IgnoredAny>()?.is_some() {
            value = Value::Unusable("a list");
        }
        Reader { keys, names, record }.offer(value)
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        let Self { keys, names, record } = self;
        let (mut index, mut is_used) = (0, keys.key.is_envelope());
        while let Some(Name(name)) = map.next_key()? {
            let keys = keys.child(index, &name, names);
            if keys.key.slot.is_some() || keys.key.leads_on {
                map.next_value_seed(Reader { keys, names, record })?;
                is_used = true;
            } else {
                map.next_value::<IgnoredAny>()?;
            }
            index += 1;
        }
        if is_used {
            Ok(())
        } else {
            Reader { keys, names, record }.offer(Value::Unusable("an object"))
        }
    }
}
