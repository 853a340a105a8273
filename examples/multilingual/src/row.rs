//! An article as a line of JSON.

use anyhow::{Context, Result};
use newsclust::text::plain_text;
use newsclust::{Article, Language, Timestamp};
use serde_json::{Map, Value};

/// All of a line's fields are kept, so that it can be written again with its embedding.
pub struct Row {
    pub line: usize,
    pub fields: Map<String, Value>,
}

pub fn parse(lines: &str) -> Result<Vec<Row>> {
    let numbered = (1..).zip(lines.trim_start_matches('\u{FEFF}').lines());
    let row = |(line, text)| {
        let fields = serde_json::from_str(text);
        let fields = fields.with_context(|| format!("line {line} is not a JSON object"))?;
        let row = Row { line, fields };
        let has_text = row.text("title").or(row.text("body")).is_some();
        has_text.then_some(row).with_context(|| format!("line {line} has no title and no body"))
    };
    numbered.filter(|(_, text)| !text.trim().is_empty()).map(row).collect()
}

impl Row {
    /// The title and the start of the body, without markup.
    pub fn text_to_embed(&self) -> String {
        /// More than the encoder reads. Cutting here saves tokenising the whole of a long article.
        const CHARACTERS: usize = 1200;
        let [title, body] = ["title", "body"].map(|key| plain_text(self.text(key).unwrap_or("")));
        title.chars().chain(['\n']).chain(body.chars()).take(CHARACTERS).collect()
    }

    pub fn article(&self) -> Result<Article> {
        let id = match self.fields.get("id") {
            Some(Value::String(id)) => id.clone(),
            Some(Value::Number(id)) => id.to_string(),
            _ => format!("line {}", self.line),
        };
        let title = self.text("title").unwrap_or("");
        let mut article = Article::new(id, title).body(self.text("body").unwrap_or(""));
        article.source = self.text("source").map(String::from);
        article.url = self.text("url").map(String::from);
        article.language = self.text("lang").and_then(Language::from_tag);
        if let Some(time) = self.fields.get("time").filter(|time| !time.is_null()) {
            let parsed = time.as_str().and_then(|time| time.parse::<jiff::Timestamp>().ok());
            let line = self.line;
            let parsed = parsed.with_context(|| {
                format!("line {line}: the time must be like \"2026-03-09T06:00:00Z\", got {time}")
            })?;
            article.published = Some(Timestamp::from_unix_seconds(parsed.as_second()));
        }
        Ok(article)
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.fields.get(key)?.as_str()
    }
}
