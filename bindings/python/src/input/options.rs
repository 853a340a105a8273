//! Keyword arguments that say how articles are read. They are the command's flags.

use std::sync::{Arc, LazyLock};

use newsclust::Language;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::bad_value;
use crate::intake::{DateOrder, Field, Names, Rules};
use crate::settings::{self, argument, unknown};

const FIELDS: [Field; 8] = [
    Field::Id,
    Field::Title,
    Field::Body,
    Field::Time,
    Field::Source,
    Field::Url,
    Field::Lang,
    Field::Embedding,
];

pub struct Reading {
    pub(super) names: Arc<Names>,
    pub rules: Rules,
    pub(super) is_search: bool,
}

impl Reading {
    pub fn new(options: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        // Making these takes longer than adding an article.
        static USUAL: LazyLock<Arc<Names>> = LazyLock::new(|| Arc::new(Names::new([])));
        let option = |name: &str| name.replace('-', "_");
        let mut rules = Rules { now: Some(settings::now()), option, ..Rules::default() };
        let mut chosen = Vec::new();
        for (name, value) in options.into_iter().flatten() {
            let name = name.to_string();
            let text = || argument::<Option<String>>(&name, &value);
            let is_named = |field: &Field| name.strip_suffix("_field") == Some(field.name());
            match (name.as_str(), FIELDS.into_iter().find(is_named)) {
                (_, Some(field)) => chosen.extend(text()?.map(|text| (field, text))),
                ("lang", _) => rules.language = text()?.as_deref().map(language).transpose()?,
                ("date_order", _) => rules.date_order = text()?.map(date_order).transpose()?,
                ("derive_ids", _) => rules.derives_ids = argument(&name, &value)?,
                _ => return Err(unknown(&name)),
            }
        }
        let names = if chosen.is_empty() { USUAL.clone() } else { Arc::new(Names::new(chosen)) };
        Ok(Self { names, rules, is_search: false })
    }

    /// The date of a search result, which may be "3 days ago", is not used.
    pub fn of_search_results(self) -> Self {
        Self { is_search: true, ..self }
    }
}

pub fn language(tag: &str) -> PyResult<Language> {
    let refusal = || bad_value(format!("a language is a tag such as 'de' or 'pt-BR', got {tag:?}"));
    Language::from_tag(tag).ok_or_else(refusal)
}

fn date_order(name: String) -> PyResult<DateOrder> {
    match name.as_str() {
        "dmy" => Ok(DateOrder::Dmy),
        "mdy" => Ok(DateOrder::Mdy),
        _ => Err(bad_value(format!("date_order must be 'dmy' or 'mdy', got {name:?}"))),
    }
}
