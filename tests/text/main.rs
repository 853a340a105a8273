//! The text layer, through its public API. All samples are model-written.

mod boilerplate;
mod languages;
mod properties;
mod stages;
mod words;

use newsclust::text::Analyzer;
use newsclust::{Document, Language, TermId};

/// A document's distinct terms, as first spelled.
fn spellings(document: &Document) -> String {
    let words: Vec<_> = (0..document.terms().len()).map(|at| document.word(at).unwrap()).collect();
    words.join(" ")
}

/// A text as a body, in the language of a tag. With an empty tag the language is detected.
fn analyze(text: &str, tag: &str) -> Document {
    Analyzer::new().analyze("", text, Language::from_tag(tag)).unwrap()
}

fn ids(text: &str, tag: &str) -> Vec<TermId> {
    analyze(text, tag).terms().iter().map(|term| term.id).collect()
}
