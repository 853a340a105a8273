//! A dict into a [`Record`], as the command reads a JSON object.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};

use super::value;
use crate::intake::{Field, Keys, Names, Record, Value};

/// No field lies deeper. The limit ends the walk through a dict that contains itself.
const DEEPEST: usize = 16;

impl Keys {
    pub fn column(name: &str, names: &Names) -> Self {
        let mut column = std::mem::take(Self::default().child(0, name, names));
        column.key.slot = names.column(name);
        column
    }

    pub fn is_useful(&self) -> bool {
        self.key.slot.is_some() || self.key.leads_on
    }

    /// Offers all of a row's values. False if the row is no dict.
    pub fn read_row(
        &mut self,
        row: &Bound<'_, PyAny>,
        names: &Names,
        record: &mut Record<'_>,
    ) -> PyResult<bool> {
        let Some(dict) = as_dict(row)? else { return Ok(false) };
        self.read_dict(&dict, names, record, 0).map(|_| true)
    }

    /// Offers the value of this key, and those inside it.
    pub fn read(
        &mut self,
        item: &Bound<'_, PyAny>,
        names: &Names,
        record: &mut Record<'_>,
        depth: usize,
    ) -> PyResult<()> {
        let field = self.key.slot.map_or(Field::Title, |slot| slot.field);
        let mut value = value::of(item, field)?;
        if matches!(value, Value::Unusable(_)) && depth < DEEPEST {
            if let Some(dict) = as_dict(item)? {
                if self.read_dict(&dict, names, record, depth)? {
                    return Ok(());
                }
            } else if field != Field::Embedding && is_list(item)? {
                let length = item.len()?;
                if self.key.leads_on && length > 0 {
                    self.read(&item.get_item(0)?, names, record, depth + 1)?;
                }
                if length <= usize::from(self.key.leads_on) {
                    value = Value::Missing;
                }
            }
        }
        self.key.slot.into_iter().zip([value]).for_each(|(slot, value)| record.offer(slot, value));
        Ok(())
    }

    /// Says whether the dict had anything of use.
    fn read_dict(
        &mut self,
        dict: &Bound<'_, PyDict>,
        names: &Names,
        record: &mut Record<'_>,
        depth: usize,
    ) -> PyResult<bool> {
        let mut is_used = self.key.is_envelope();
        // A copy, since reading a value may run Python code, and another thread may change the dict.
        for (index, (name, item)) in Vec::from_iter(dict).into_iter().enumerate() {
            let name = name.cast::<PyString>().map_or("".into(), |name| name.to_string_lossy());
            let child = self.child(index, &name, names);
            if child.is_useful() {
                child.read(&item, names, record, depth + 1)?;
                is_used = true;
            }
        }
        Ok(is_used)
    }
}

fn as_dict<'py>(item: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyDict>>> {
    if let Ok(dict) = item.cast::<PyDict>() {
        return Ok(Some(dict.clone()));
    }
    // Anything that `dict()` takes by its keys, such as a database's row or a pandas Series.
    let has_keys = !item.is_instance_of::<PyString>() && item.hasattr("keys")?;
    let convert = || Ok(item.py().get_type::<PyDict>().call1((item,))?.cast_into()?);
    has_keys.then(convert).transpose()
}

/// A list in a data frame's cell is often a NumPy array.
fn is_list(item: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(item.is_instance_of::<PyList>()
        || item.is_instance_of::<PyTuple>()
        || value::is_vector(item)?)
}
