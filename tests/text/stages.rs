//! A user's own stages and settings.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use newsclust::text::{Analyzer, NoStemmer, Stemmer, Token, TokenFilter, Tokenizer};
use newsclust::{Language, TermId};

use crate::spellings;

struct Commas;

impl Tokenizer for Commas {
    fn name(&self) -> String {
        "commas".into()
    }

    fn tokenize(&self, text: &str, _: Language, emit: &mut dyn FnMut(Range<usize>)) {
        let mut start = 0;
        for field in text.split(',') {
            emit(start..start + field.len());
            start += field.len() + 1;
        }
        emit(0..usize::MAX);
    }
}

struct HouseStyle;

impl TokenFilter for HouseStyle {
    fn name(&self) -> String {
        "house-style".into()
    }

    fn apply(&self, token: &mut Token<'_>) {
        match token.text.as_str() {
            "kiev" => "kyiv".clone_into(token.text),
            "who" | "live" => token.is_stop = true,
            _ => {}
        }
    }
}

struct FirstFour;

impl Stemmer for FirstFour {
    fn name(&self) -> String {
        "first-four".into()
    }

    fn stem<'a>(&self, word: &'a str, _: Language) -> Cow<'a, str> {
        word.get(..4).unwrap_or_default().into()
    }
}

fn assert_stems(mut analyzer: Analyzer, text: &str, stems: &[&str]) {
    let document = analyzer.analyze(text, "", None).unwrap();
    let found: Vec<_> = document.terms().iter().map(|term| term.id).collect();
    assert_eq!(found, stems.iter().map(|stem| TermId::of(stem)).collect::<Vec<_>>(), "{analyzer}");
}

#[test]
fn each_stage_can_be_swapped() {
    let builder = Analyzer::builder;
    assert_stems(builder().tokenizer(Commas).build(), "New York,,the,ports", &["new york", "port"]);
    assert_stems(builder().filter(HouseStyle).build(), "WHO live in Kiev", &["kyiv"]);
    assert_stems(builder().clear_filters().build(), "the Port", &["the", "Port"]);
    assert_stems(builder().stemmer(NoStemmer).build(), "the Ports", &["ports"]);
    assert_stems(builder().stemmer(FirstFour).build(), "harbour tax", &["harb", "tax"]);
}

#[test]
fn the_fingerprint_follows_every_setting_that_changes_terms() {
    let builder = Analyzer::builder;
    let settings = [
        builder(),
        builder().tokenizer(Commas),
        builder().filter(HouseStyle),
        builder().clear_filters(),
        builder().stemmer(NoStemmer),
        builder().language(Language::ENGLISH),
        builder().max_body_terms(10),
    ];
    let distinct = BTreeSet::from(settings.clone().map(|builder| builder.build().fingerprint()));
    assert_eq!(distinct.len(), settings.len());
    let document = builder().cache_capacity(1).build().analyze("", "", None).unwrap();
    assert_eq!(document.fingerprint(), Analyzer::new().fingerprint());
}

#[test]
fn only_the_start_of_a_body_is_read_except_by_the_paper_s_analyser() {
    let mut short = Analyzer::builder().max_body_terms(2).build();
    let document =
        short.analyze("Big dam bursts", "The river rose-and-fell all day", None).unwrap();
    assert_eq!(spellings(&document), "Big dam bursts river rose");

    let long: String = (0..2000).map(|number| format!("{number} ")).collect();
    assert_eq!(Analyzer::paper().analyze("", &long, None).unwrap().terms().len(), 2000);
    for (tag, terms) in [("en", 170), ("de", 300)] {
        let document = Analyzer::new().analyze("", &long, Language::from_tag(tag)).unwrap();
        assert_eq!(document.terms().len(), terms, "{tag}");
    }
}

#[test]
fn the_cache_is_bounded() {
    let mut analyzer = Analyzer::builder().cache_capacity(100).build();
    let empty = analyzer.memory_bytes();
    for number in 0..5000 {
        analyzer.analyze(&format!("word{number}"), "", None).unwrap();
    }
    let grown = analyzer.memory_bytes() - empty;
    assert!((1000..8000).contains(&grown), "{grown}");
}
