//! Noticing a column that looks like a date or a body, in a file where none was found.

use newsclust::Article;

use super::file::OpenFile;
use crate::intake::{DateOrder, Field, Names, Rules, dates, quoted};

/// How many rows of a file are searched.
const ROWS: usize = 20;
/// A text of this many words is a body, whatever its name.
const BODY_WORDS: usize = 25;
/// So is one of this many, under a name that has one of [`BODY_HINTS`].
const HINTED_BODY_WORDS: usize = 4;
const BODY_HINTS: [&str; 9] =
    ["body", "text", "content", "article", "story", "summary", "descr", "teaser", "lead"];
const DATE_HINTS: [&str; 6] = ["date", "time", "publi", "creat", "post", "stamp"];
/// Smaller numbers are counts. This is 1990 in Unix seconds.
const EARLIEST_NUMBER: i64 = 631_152_000;

#[derive(Default)]
pub struct Unused {
    rows: usize,
    time: Search,
    body: Search,
}

#[derive(Default)]
struct Search {
    is_found: bool,
    candidate: Option<String>,
}

impl Unused {
    /// `article` is the file's current row.
    pub fn look(&mut self, article: &Article, file: &OpenFile) {
        self.rows += 1;
        self.time.is_found |= article.published.is_some();
        self.body.is_found |= !article.body.is_empty();
        if self.rows > ROWS || (self.time.is_found && self.body.is_found) {
            return;
        }
        for (name, value) in file.cells() {
            let (lower, value) = (name.to_lowercase(), value.trim());
            let has = |hints: &[&str]| hints.iter().any(|hint| lower.contains(hint));
            if value == article.title || value == article.id {
                continue;
            }
            let words = value.split_whitespace().take(BODY_WORDS).count();
            if !self.time.is_found && is_date(value, has(&DATE_HINTS)) {
                self.time.candidate.get_or_insert(name);
            } else if words >= if has(&BODY_HINTS) { HINTED_BODY_WORDS } else { BODY_WORDS } {
                self.body.candidate.get_or_insert(name);
            }
        }
    }

    pub fn advice(self, names: &Names, needs_dates: bool) -> Vec<String> {
        let advise = |(field, search): (Field, Search)| {
            let is_usual = |name: &String| names.column(name).is_some_and(|it| it.field == field);
            let name = search.candidate.filter(|name| !search.is_found && !is_usual(name))?;
            let (what, name) = (field.name(), quoted(&name));
            Some(format!(
                "no {what} was found, but {name} looks like one (pass --{what}-field {name})"
            ))
        };
        let searches = [(Field::Time, self.time), (Field::Body, self.body)];
        searches.into_iter().skip(usize::from(!needs_dates)).filter_map(advise).collect()
    }
}

fn is_date(value: &str, is_hinted: bool) -> bool {
    let read = |order| dates::parse(value, &Rules { date_order: Some(order), ..Rules::default() });
    let time = read(DateOrder::Dmy).or_else(|_| read(DateOrder::Mdy)).ok().flatten();
    let is_number = value.parse::<f64>().is_ok();
    time.is_some_and(|time| !is_number || (is_hinted && time.unix_seconds() >= EARLIEST_NUMBER))
}
