//! Every factor against a value worked out by hand.

use std::num::NonZeroUsize;
use std::sync::Arc;

use newsclust::label::{
    Factors, GlobalFactor, LocalFactor, PhraseCounts, PhraseScorer, SizeFactor,
};
use newsclust::text::Analyzer;
use newsclust::{GlobalIndex, TermId};

/// Ten documents: "bank" is in five and "river" in two.
fn background() -> GlobalFactor {
    let mut index = GlobalIndex::new();
    for (text, count) in [("river bank", 2), ("bank", 3), ("meadow", 5)] {
        let document = Analyzer::new().analyze(text, "", None).unwrap();
        (0..count).for_each(|_| index.add(&document));
    }
    GlobalFactor::Ogf(Arc::new(index))
}

#[track_caller]
fn assert_score(factors: Factors, counts: PhraseCounts<'_>, expected: f64) {
    let score = factors.score(&counts);
    assert!((score - expected).abs() < 1e-3, "{factors:?} gave {score}, not {expected}");
}

#[test]
fn each_variant_gives_the_value_of_its_formula() {
    use {GlobalFactor::*, LocalFactor::*, SizeFactor::*};
    let cap = |cap| Linear { cap: NonZeroUsize::new(cap).unwrap() };
    // Three words, in 20 of 100 results. ln 5 = 1.60944, ln 21 = 3.04452, ln 3 = 1.09861.
    let terms = ["river", "bank", "bank"].map(TermId::of);
    let cases = [
        (Olf, Idf, Log, 108.720),         // 20 · 1.60944 · 1.60944 · 2.09861
        (Lrdf, Idf, Log, 10.283),         // 3.04452 · 1.60944 · 2.09861
        (Df, Idf, Log, 67.552),           // 20 · 1.60944 · 2.09861
        (Olf, Idf, cap(2), 103.612),      // 20 · 1.60944 · 1.60944 · 2
        (Olf, Idf, cap(5), 155.417),      // 20 · 1.60944 · 1.60944 · 3
        (Olf, Idf, SquareRoot, 89.730),   // 20 · 1.60944 · 1.60944 · 1.73205
        (Olf, background(), Log, 67.552), // 20 · 1.60944 · (0.2 / 0.2) · 2.09861
    ];
    for (local, global, size, expected) in cases {
        assert_score(Factors { local, global, size }, PhraseCounts::new(&terms, 20, 100), expected);
    }
}

#[test]
fn ogf_takes_the_rarest_word_and_at_least_one_document() {
    let factors = Factors { local: LocalFactor::Df, global: background(), size: SizeFactor::Log };
    // 6 · (6/10) / (5/10), then 6 · (6/10) / (1/10), then 6 · (6/10) / (2/10) · (ln 2 + 1).
    for (words, expected) in
        [(&["bank"][..], 7.2), (&["unheard"], 36.0), (&["bank", "river"], 30.477)]
    {
        let terms: Vec<_> = words.iter().map(|word| TermId::of(word)).collect();
        assert_score(factors.clone(), PhraseCounts::new(&terms, 6, 10), expected);
    }
}

#[test]
fn the_default_compares_a_group_with_its_list() {
    let terms = ["river", "bank"].map(TermId::of);
    let mut counts = PhraseCounts::new(&terms, 8, 10);
    (counts.list_frequency, counts.list_results) = (16, 100);
    // 8 · (0.8 / 0.16) · √2
    assert_score(Factors::default(), counts, 56.569);
}
