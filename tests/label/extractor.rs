//! A user's extractor sees all that the built-in one sees.

use newsclust::label::{LabelClusterer, Link, Passage, PhraseExtractor, Role, WordClass};

use crate::mercury;

/// The built-in extractor's source, compiled here, where only the public API is in reach.
#[path = "../../src/label/word_runs.rs"]
mod rebuilt;

#[test]
fn the_built_in_extractor_can_be_rebuilt_outside_the_crate() {
    let own = LabelClusterer::builder().extractor(rebuilt::WordRuns).build().unwrap();
    let tree = own.label("mercury", &mercury()).unwrap();
    assert_eq!(tree.clusters.len(), 3);
    assert_eq!(tree, LabelClusterer::new().label("mercury", &mercury()).unwrap());

    let titles = ["Bank of England approves self-driving vans", "The Bank of England on vans"];
    assert_eq!(own.keywords(&titles, None, 1), ["Bank of England"]);
    assert_eq!(own.keywords(&titles, None, 5), LabelClusterer::new().keywords(&titles, None, 5));
}
