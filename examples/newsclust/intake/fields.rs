//! Which column or key is which field of an article.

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

    pub fn is_text(self) -> bool {
        matches!(self, Self::Title | Self::Body)
    }
}

/// Each field's names in their [`plain`] form, the preferred first, in the order of [`Field`].
///
/// A dot leads into an object. A name with `+` is one that the release with snapshot format 1 did
/// not read: see [`Row::former`](super::Row::former).
const USUAL_NAMES: [(Field, &str); 9] = [
    (Field::Id, "id guid articleid uuid +storiesid +uri"),
    (Field::Title, "title headline headlinetext"),
    (
        Field::Body,
        "body text +maintext +fulltext +fullcontent +articlebody +bodytext +storytext +rawtext \
         content contenttext contenthtml +content.content description summary +summary.content \
         snippet +excerpt +abstract",
    ),
    (
        Field::Time,
        "time published publishedat pubdate datepublished publisheddate publishdate \
         publicationdate +datepublish +datetimepub +publishedtime +publishtime datetime timestamp \
         date +seendate updated datemodified +datemodify",
    ),
    (
        Field::Source,
        "source publisher sourcename publication outlet +source.title +medianame +sourcedomain \
         +domain +hostname +sitename +feed.title +origin.title",
    ),
    (Field::Url, "url link +canonical.href +alternate.href +weburl +canonicalurl"),
    (Field::Lang, "lang language"),
    (Field::Embedding, "embedding"),
    (Field::Event, "event"),
];

/// The keys under which an object has its one value: `{"name": "Daily Heron", "id": 7}`.
const INNER_NAMES: &str = "name title rendered +content +text +value +href +oid +date";
/// Elasticsearch has the article under this key, beside facts about the search.
const ENVELOPE: &str = "_source";

/// Leaves room between two names for the [`INNER_NAMES`] of the first.
const NAME_STEP: u16 = 16;
/// Puts a plural, or a name in the envelope, after every other name.
const LATE: u16 = 1_000;

/// What a name stands for. Where a row fills a field twice, the lower rank wins.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub field: Field,
    pub rank: u16,
    /// Whether the release with snapshot format 1 read it too.
    pub was_read: bool,
}

/// A key of a row, or of an object inside it.
#[derive(Clone, Debug, Default)]
pub struct Key {
    pub slot: Option<Slot>,
    /// Whether a known path goes on from here. If so, a list stands for its first item.
    pub leads_on: bool,
    /// The plain names that lead here, with nothing between them.
    path: String,
    is_in_envelope: bool,
}

/// The names in force for one run.
pub struct Names {
    chosen: Vec<(Field, String)>,
    known: Vec<Name>,
}

struct Name {
    /// As in [`Key::path`].
    path: String,
    /// Where each part of the path but the last ends.
    joints: Vec<usize>,
    slot: Slot,
}

impl Name {
    fn new(name: &str, slot: Slot) -> Self {
        let (mut path, mut joints) = (String::new(), Vec::new());
        // Only a list's first item is read, so `links.0.href` is `links.href`.
        let parts = unwrapped(name).split('.').enumerate();
        for (_, part) in parts.filter(|&(at, part)| at == 0 || part != "0") {
            joints.extend((!path.is_empty()).then_some(path.len()));
            path += &plain(part);
        }
        Self { path, joints, slot }
    }
}

impl Names {
    /// A `chosen` name or path replaces its field's usual ones. Events are read only if chosen.
    pub fn new(chosen: impl IntoIterator<Item = (Field, String)>) -> Self {
        let chosen: Vec<_> = chosen.into_iter().collect();
        let own = |(field, name): &(Field, String)| {
            Name::new(name, Slot { field: *field, rank: 0, was_read: true })
        };
        let mut known: Vec<_> = chosen.iter().map(own).collect();
        for (field, names) in USUAL_NAMES {
            if field != Field::Event && chosen.iter().all(|&(chosen, _)| chosen != field) {
                known.extend(listed(names).map(|(at, name, was_read)| {
                    Name::new(name, Slot { field, rank: at * NAME_STEP, was_read })
                }));
            }
        }
        Self { chosen, known }
    }

    /// The fields that the user has named, with those names.
    pub fn chosen(&self) -> &[(Field, String)] {
        &self.chosen
    }

    pub fn is_chosen(&self, field: Field) -> bool {
        self.chosen.iter().any(|&(chosen, _)| chosen == field)
    }

    /// What a column stands for. It holds many values, so its name may be a plural, whereas a key
    /// such as `links` holds a list.
    pub fn column(&self, name: &str) -> Option<Slot> {
        self.key(&Key::default(), name).slot.or_else(|| {
            let name = plain(name);
            let singular = name.strip_suffix("ies").map(|stem| format!("{stem}y"));
            let slot = self.slot(singular.as_deref().or(name.strip_suffix('s'))?)?;
            Some(Slot { rank: slot.rank + LATE, ..slot }).filter(|slot| slot.was_read)
        })
    }

    /// What a key stands for inside `parent`. The row itself is `Key::default()`.
    pub fn key(&self, parent: &Key, name: &str) -> Key {
        let is_envelope = name == ENVELOPE && parent.path.is_empty();
        let own = plain(unwrapped(name));
        let path = format!("{}{own}", parent.path);
        let inner = || {
            let slot = parent.slot.filter(|_| !parent.path.is_empty())?;
            let (at, _, was_read) = listed(INNER_NAMES).find(|&(_, inner, _)| inner == own)?;
            Some(Slot { rank: slot.rank + at, was_read: slot.was_read && was_read, ..slot })
        };
        let late = if parent.is_in_envelope { LATE } else { 0 };
        let named = || self.slot(&path).map(|slot| Slot { rank: slot.rank + late, ..slot });
        let slot = inner().or_else(named);
        let goes_on =
            |name: &Name| name.joints.contains(&path.len()) && name.path.starts_with(&path);
        Key {
            slot,
            leads_on: is_envelope || self.known.iter().any(goes_on),
            path: if is_envelope { String::new() } else { path },
            is_in_envelope: is_envelope || parent.is_in_envelope,
        }
    }

    fn slot(&self, path: &str) -> Option<Slot> {
        self.known.iter().find(|name| name.path == path).map(|name| name.slot)
    }
}

impl Key {
    /// Whether the keys inside it are the row's own.
    pub fn is_envelope(&self) -> bool {
        self.is_in_envelope && self.path.is_empty()
    }
}

/// Each name's position, the name, and whether it has no `+`.
fn listed(names: &str) -> impl Iterator<Item = (u16, &str, bool)> {
    let names = (0..).zip(names.split(' '));
    names.map(|(at, name)| (at, name.trim_start_matches('+'), !name.starts_with('+')))
}

/// `_source.title` is `title`.
fn unwrapped(name: &str) -> &str {
    name.strip_prefix(ENVELOPE).and_then(|rest| rest.strip_prefix('.')).unwrap_or(name)
}

/// A name without its case and punctuation, so that `Published At` is `published_at`.
fn plain(name: &str) -> String {
    let plain: String =
        name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    if plain.is_empty() { name.trim().to_owned() } else { plain }
}
