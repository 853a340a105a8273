//! How labels read.

use std::ops::Range;

use newsclust::Language;
use newsclust::label::{LabelClusterer, SearchResult};
use newsclust::text::{Analyzer, StandardTokenizer, Tokenizer};

use crate::{groups, mercury, snippets, summary, word};

/// The label of a group of results that have these texts and nothing else in common.
fn label_of(labeler: &LabelClusterer, query: &str, texts: &[&str]) -> Option<String> {
    let own = texts.iter().enumerate();
    let mut results: Vec<_> =
        own.map(|(serial, &text)| SearchResult::new(word(serial), text)).collect();
    results.extend((10..16).map(|serial| SearchResult::new(word(serial), "")));
    labeler.label(query, &results).unwrap().clusters.into_iter().next().map(|cluster| cluster.label)
}

#[test]
fn a_label_is_a_whole_phrase_in_its_commonest_spelling() {
    let cases: [(&str, &[&str], &str); 14] = [
        ("", &["Bank of England", "BANK OF ENGLAND", "the Bank of England"], "Bank of England"),
        ("", &["Solar Panels", "solar panel", "solar panels", "solar panels"], "solar panels"),
        ("", &["AT&amp;T", "<b>AT&amp;T</b>", "AT&T"], "AT&T"),
        ("", &["in New York"; 3], "New York"),
        ("", &["in St. Louis"; 3], "St. Louis"),
        ("", &["a self-driving car"; 3], "self-driving car"),
        ("", &["Saturn's", "Saturn's", "Saturn"], "Saturn"),
        ("", &["McDonald's"; 3], "McDonald's"),
        ("", &["Home Depot announces"; 3], "Home Depot"),
        ("", &["UPDATE 2-Copper"; 3], "Copper"),
        ("", &["東京大学"; 3], "東京大学"),
        ("north sea", &["the Battle of the North Sea"; 3], "Battle of the North Sea"),
        ("", &["the Institute for Fiscal Studies"; 3], "Institute for Fiscal Studies"),
        ("harbour", &["Harbour Lights"; 3], "Harbour Lights"),
    ];
    for (query, texts, expected) in cases {
        assert_eq!(label_of(&LabelClusterer::new(), query, texts).as_deref(), Some(expected));
    }
}

#[test]
fn some_things_are_never_labels() {
    let cases = [
        ("red panda", "Red Panda"),
        ("red panda", "the panda's"),
        ("", "Home | Read more | Official Site | Privacy Policy | All rights reserved"),
        ("jaguar", "Jaguar Home Page"),
        ("", "und, pour, para, het, della"),
        ("", "2019, 45"),
        ("", "By Ann Lee"),
        ("", "was announced, reportedly"),
    ];
    for labeler in crate::presets() {
        for (query, text) in cases {
            assert_eq!(label_of(&labeler, query, &[text; 3]), None, "{text}");
        }
    }
    assert_eq!(label_of(&LabelClusterer::new(), "red panda", &["Red Pandas"; 3]), None);
}

#[test]
fn a_sites_name_neither_groups_nor_labels() {
    let mut results = mercury();
    for (at, result) in results.iter_mut().enumerate() {
        match at % 4 {
            0 => {
                (result.title, result.url) =
                    (format!("{} - The Daily Tide", result.title), "https://dt.example/a".into())
            }
            1 => {
                (result.title, result.url) = (
                    format!("Gadgetorium: {}", result.title),
                    "https://www.gadgetorium.example/b".into(),
                )
            }
            _ => {}
        }
    }
    let labeler = LabelClusterer::new();
    assert_eq!(labeler.label("mercury", &results), labeler.label("mercury", &mercury()));
}

#[test]
fn a_blocked_phrase_gives_way_to_the_next_best_and_still_groups() {
    let plain = LabelClusterer::new().label("mercury", &mercury()).unwrap();
    let labeler = LabelClusterer::builder().block(["PLANETS", "boat, engine", ""]).build().unwrap();
    let tree = labeler.label("mercury", &mercury()).unwrap();
    assert_eq!(groups(&tree.clusters), groups(&plain.clusters));
    for blocked in ["planet", "boat", "engine"] {
        assert!(
            tree.clusters.iter().all(|cluster| !cluster.label.to_lowercase().contains(blocked))
        );
    }
    assert!(plain.clusters.iter().any(|cluster| cluster.label.starts_with("planet")));
}

#[test]
fn blocking_a_phrase_leaves_its_words_free_elsewhere() {
    let labeler = LabelClusterer::builder().block(["ice cream"]).build().unwrap();
    assert_eq!(label_of(&labeler, "", &["ice cream van"; 3]).as_deref(), Some("van"));
    assert_eq!(label_of(&labeler, "", &["ice hockey"; 3]).as_deref(), Some("ice hockey"));
}

#[test]
fn function_words_of_an_untagged_language_are_left_out() {
    let results = snippets(&[
        "La ópera que se estrenó en El Cairo para una fiesta",
        "Una ópera con cuatro actos que no se olvida",
        "Entradas para la ópera y para el teatro",
        "Der Hafen ist für die Schiffe nicht tief",
        "Ein Hafen mit einer Werft und einem Kran",
        "Im Hafen wird nach dem Sturm gebaut",
    ]);
    let tree = LabelClusterer::new().label("", &results).unwrap();
    assert_eq!(summary(&tree.clusters), [("Hafen", vec![3, 4, 5]), ("ópera", vec![0, 1, 2])]);
}

/// Gives each word, and after "Hafenkräne" its first part too.
struct Compounds;

impl Tokenizer for Compounds {
    fn name(&self) -> String {
        "compounds".into()
    }

    fn tokenize(&self, text: &str, language: Language, emit: &mut dyn FnMut(Range<usize>)) {
        StandardTokenizer.tokenize(text, language, &mut |word| {
            emit(word.clone());
            if &text[word.clone()] == "Hafenkräne" {
                emit(word.start..word.start + 3);
            }
        });
    }
}

#[test]
fn a_word_inside_another_keeps_its_spelling() {
    let analyzer = Analyzer::builder().tokenizer(Compounds).build();
    let labeler = LabelClusterer::builder().analyzer(analyzer).build().unwrap();
    assert_eq!(labeler.keywords(&["Hafenkräne"], None, 3), ["Hafenkräne", "Haf"]);
}
