//! The few lines of a search result's text that a page shows.

use newsclust::text::plain_text;

use super::Article;

const LONGEST_CHARS: usize = 240;
/// How much is shown before the query, in a text that is too long to show from its start.
const CHARS_BEFORE_QUERY: usize = 60;

impl Article {
    /// Adds the start of the body as a snippet, or the part around the query if that is further on.
    pub fn with_snippet(self, body: &str, query: &str) -> Self {
        let text = Vec::from_iter(plain_text(body).split_whitespace()).join(" ");
        // A result without a title already shows a short body as its title.
        if text == self.title {
            return self;
        }
        let lower = |text: &str| -> String {
            text.chars().map(|c| c.to_lowercase().next().unwrap_or(c)).collect()
        };
        let lowered = lower(&text);
        let found = lowered.find(&lower(query.trim())).map(|at| lowered[..at].chars().count());
        let chars = Vec::from_iter(text.chars());
        let far_down = |&at: &usize| chars.len() > LONGEST_CHARS && at > LONGEST_CHARS / 2;
        let start = found.filter(far_down).map_or(0, |at| at - CHARS_BEFORE_QUERY);
        let end = chars.len().min(start + LONGEST_CHARS);

        // A cut drops the word that it goes through, if the script has spaces.
        let part = String::from_iter(&chars[start..end]);
        let mut snippet = part.as_str();
        let (mut before, mut after) = ("", "");
        if start > 0 {
            let rest = snippet.split_once(' ').filter(|(cut, _)| cut.len() < CHARS_BEFORE_QUERY);
            (before, snippet) = ("…", rest.map_or(snippet, |(_, rest)| rest));
        }
        if end < chars.len() {
            let rest = snippet.rsplit_once(' ').filter(|(_, cut)| cut.len() < CHARS_BEFORE_QUERY);
            (snippet, after) = (rest.map_or(snippet, |(rest, _)| rest), "…");
        }
        Self { snippet: format!("{before}{snippet}{after}"), ..self }
    }
}
