//! Which column or key is which field of an article.

use clap::Args;

/// What a column or key can stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Id,
    Title,
    Body,
    Time,
    Source,
    Url,
    Lang,
    Embedding,
    Event,
}

impl Field {
    pub const COUNT: usize = USUAL_NAMES.len();

    pub fn name(self) -> &'static str {
        USUAL_NAMES[self as usize].1.split(' ').next().unwrap_or_default()
    }
}

/// Each field's names in their [`plain`] form, the preferred first, in the order of [`Field`].
const USUAL_NAMES: [(Field, &str); 9] = [
    (Field::Id, "id guid articleid uuid"),
    (Field::Title, "title headline headlinetext"),
    (Field::Body, "body text content contenttext contenthtml description summary snippet"),
    (
        Field::Time,
        "time published publishedat pubdate datepublished publisheddate publishdate \
         publicationdate datetime timestamp date updated datemodified",
    ),
    (Field::Source, "source publisher sourcename publication outlet"),
    (Field::Url, "url link"),
    (Field::Lang, "lang language"),
    (Field::Embedding, "embedding"),
    (Field::Event, "event"),
];

/// Puts a plural after every exact name.
const PLURAL_RANK: usize = 100;

/// What a name stands for. Where a row fills a field twice, the lower rank wins.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub field: Field,
    pub rank: usize,
}

/// Flags that name a field's column or key, in place of the usual names.
#[derive(Args, Clone)]
#[command(next_help_heading = "Field names")]
pub struct FieldFlags {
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
    /// Usually source or publisher; without one, the URL's host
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

/// The names in force for one run.
pub struct Names {
    chosen: Vec<(Field, String)>,
    reads_events: bool,
}

impl Names {
    /// Events are read only if `event` names their field.
    pub fn new(flags: &FieldFlags, event: Option<&str>) -> Self {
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
        let chosen = chosen.iter().filter_map(|&(field, name)| Some((field, name?.to_owned())));
        Self { chosen: chosen.collect(), reads_events: event.is_some() }
    }

    /// The fields that flags have named, with those names.
    pub fn chosen(&self) -> &[(Field, String)] {
        &self.chosen
    }

    pub fn reads_events(&self) -> bool {
        self.reads_events
    }

    /// What a column stands for. It holds many values, so its name may be a plural, whereas a key
    /// such as `links` holds a list.
    pub fn column(&self, name: &str) -> Option<Slot> {
        self.slot(name).or_else(|| {
            let name = plain(name);
            let singular = name.strip_suffix("ies").map(|stem| format!("{stem}y"));
            let slot = self.slot(singular.as_deref().or(name.strip_suffix('s'))?)?;
            Some(Slot { rank: slot.rank + PLURAL_RANK, ..slot })
        })
    }

    /// What a key stands for, if anything.
    pub fn slot(&self, name: &str) -> Option<Slot> {
        let name = plain(name);
        if let Some(&(field, _)) = self.chosen.iter().find(|(_, chosen)| plain(chosen) == name) {
            return Some(Slot { field, rank: 0 });
        }
        let is_chosen = |field| self.chosen.iter().any(|&(chosen, _)| chosen == field);
        USUAL_NAMES
            .iter()
            .filter(|&&(field, _)| field != Field::Event && !is_chosen(field))
            .find_map(|&(field, names)| {
                let rank = names.split(' ').position(|usual| usual == name)?;
                Some(Slot { field, rank })
            })
    }
}

/// A name without its case and punctuation, so that `Published At` is `published_at`.
fn plain(name: &str) -> String {
    let plain: String =
        name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    if plain.is_empty() { name.trim().to_owned() } else { plain }
}
