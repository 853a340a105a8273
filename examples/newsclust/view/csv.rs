//! Tables for a spreadsheet, in which no article's text can become a formula.

use std::io::{self, Write};

use csv::Writer;

use super::{Label, Search, printable};

/// What a spreadsheet takes for the start of a formula, in ASCII and at full width.
const FORMULA: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// One row for each place that a result has in the tree, and one for each result that has none.
pub fn labels(out: impl Write, searches: &[Search]) -> io::Result<()> {
    let mut table = Table::new(out, ["query", "label", "result", "title", "url", "id"])?;
    for search in searches {
        let mut places = Vec::new();
        list_places(&search.labels, "", &mut places);
        places.extend(search.rest().map(|rest| (String::new(), rest.results)));
        for (path, positions) in places {
            for position in positions {
                let result = &search.results[position];
                let url = result.url.as_deref().unwrap_or_default();
                let (number, id) = (position.to_string(), &search.ids[position]);
                table.row([&search.query, &path, &number, &result.title, url, id])?;
            }
        }
    }
    table.finish()
}

/// Lists each label as "Parent > Child", with its own results.
fn list_places(labels: &[Label], parents: &str, places: &mut Vec<(String, Vec<usize>)>) {
    for label in labels {
        let path = format!("{parents}{}", label.text);
        list_places(&label.children, &format!("{path} > "), places);
        places.push((path, label.own_results()));
    }
}

pub struct Table<W: Write, const COLUMNS: usize>(Writer<W>);

impl<W: Write, const COLUMNS: usize> Table<W, COLUMNS> {
    pub fn new(mut out: W, header: [&str; COLUMNS]) -> io::Result<Self> {
        // Without a byte order mark, Excel reads UTF-8 as a legacy code page.
        out.write_all("\u{feff}".as_bytes())?;
        let mut table = Self(Writer::from_writer(out));
        table.row(header)?;
        Ok(table)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }

    pub fn row(&mut self, cells: [&str; COLUMNS]) -> io::Result<()> {
        self.0.write_record(cells.map(inert)).map_err(|error| match error.into_kind() {
            // The conversion that csv offers would hide a closed pipe from the caller.
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })
    }
}

/// Puts an apostrophe, which marks a cell as text, wherever a formula could start. That includes
/// after a semicolon, where spreadsheets in many countries start a new cell.
fn inert(text: &str) -> String {
    let text = printable(text);
    if text.starts_with('-') && text.parse::<i64>().is_ok() {
        return text;
    }
    let guard = |part: &str| {
        let is_formula =
            part.trim_start_matches(|c: char| c.is_whitespace() || c == '"').starts_with(FORMULA);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    Vec::from_iter(text.split(';').map(guard)).join(";")
}
