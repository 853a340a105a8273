//! The flags that say what to read, and how.

use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;
use newsclust::{Language, Timestamp};

use crate::intake::{DateOrder, Field, Names, Rules};

#[derive(Args, Default, PartialEq)]
pub struct InputFlags {
    /// JSON Lines, JSON, CSV, TSV, RSS, Atom or JSON Feed, also gzipped; - is standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The language of articles that do not give their own, such as de or pt-BR [default: detected]
    #[arg(long, value_name = "TAG", value_parser = language, help_heading = "Reading")]
    lang: Option<Language>,
    /// Report, skip and count bad rows, instead of stopping at the first
    #[arg(long, help_heading = "Reading")]
    pub skip_bad_rows: bool,
    /// How to read a date such as 01/02/2026
    #[arg(long, value_name = "ORDER", value_parser = date_order(), help_heading = "Reading")]
    date_order: Option<DateOrder>,
    /// The encoding of files that are not UTF-8, such as windows-1252
    #[arg(long, value_name = "NAME", value_parser = encoding, help_heading = "Reading")]
    pub encoding: Option<&'static Encoding>,
    /// Ignore the rows' ids, such as row numbers, and derive each id from its article
    #[arg(long, conflicts_with = "id_field", help_heading = "Reading")]
    derive_ids: bool,
    #[command(flatten)]
    fields: FieldFlags,
}

/// Flags that name a field's column, key or path, in place of the usual names.
#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Field names")]
struct FieldFlags {
    /// Usually id or guid; without one, an id is derived from the article
    #[arg(long, value_name = "NAME")]
    id_field: Option<String>,
    /// Usually title or headline
    #[arg(long, value_name = "NAME")]
    title_field: Option<String>,
    /// Usually body, text, content, description or summary
    #[arg(long, value_name = "NAME")]
    body_field: Option<String>,
    /// Usually time, published, pubDate or date
    #[arg(long, value_name = "NAME")]
    time_field: Option<String>,
    /// Usually source or publisher, or a path such as feed.title; without one, the URL's host
    #[arg(long, value_name = "NAME")]
    source_field: Option<String>,
    /// Usually url or link
    #[arg(long, value_name = "NAME")]
    url_field: Option<String>,
    /// Usually lang or language
    #[arg(long, value_name = "NAME")]
    lang_field: Option<String>,
    /// Usually embedding
    #[arg(long, value_name = "NAME")]
    embedding_field: Option<String>,
}

impl InputFlags {
    /// Events are read only if `event` names their field.
    pub fn names(&self, event: Option<&str>) -> Names {
        let flags = &self.fields;
        let chosen = [
            (Field::Id, flags.id_field.as_deref()),
            (Field::Title, flags.title_field.as_deref()),
            (Field::Body, flags.body_field.as_deref()),
            (Field::Time, flags.time_field.as_deref()),
            (Field::Source, flags.source_field.as_deref()),
            (Field::Url, flags.url_field.as_deref()),
            (Field::Lang, flags.lang_field.as_deref()),
            (Field::Embedding, flags.embedding_field.as_deref()),
            (Field::Event, event),
        ];
        Names::new(chosen.iter().filter_map(|&(field, name)| Some((field, name?.to_owned()))))
    }

    pub fn rules(&self) -> Rules {
        Rules {
            language: self.lang,
            date_order: self.date_order,
            now: Some(Timestamp::from(SystemTime::now())),
            derives_ids: self.derive_ids,
            ..Rules::default()
        }
    }

    /// Whether neither a file nor a way to read one has been given.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Refuses `--embedding-field` for a method that reads words alone.
    pub fn check_words_only(&self) -> Result<()> {
        const RULE: &str = "--embedding-field is used only by the default method of stories";
        self.fields.embedding_field.is_none().then_some(()).context(RULE)
    }
}

pub fn language(tag: &str) -> Result<Language> {
    Language::from_tag(tag).context("use a language tag, such as en, de or pt-BR")
}

fn date_order() -> impl TypedValueParser<Value = DateOrder> {
    let orders = [("dmy", "Day first: 1 February"), ("mdy", "Month first: 2 January")];
    PossibleValuesParser::new(orders.map(|(name, help)| PossibleValue::new(name).help(help)))
        .map(|name| if name == "dmy" { DateOrder::Dmy } else { DateOrder::Mdy })
}

fn encoding(label: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .context("use a name such as utf-8, utf-16le, windows-1252 or shift_jis")
}
