//! Groups the results of a search under readable labels.
//!
//! [`LabelClusterer`] is the way in. It reads the results into words, asks a [`PhraseExtractor`] for
//! candidate labels, rates them with a [`PhraseScorer`], and builds a [`LabelTree`] by one of two
//! [`Method`]s.

// The modules, in the order in which a search passes through them:
// - `site_names`, `excerpt`, `reader`, `vocabulary`, `clutter`: results to a `corpus` of words.
// - `grammar`: what each `word` is, and which words belong together.
// - `extract`, `word_runs`, `phrases`, `score`, `wording`: candidate labels, their counts and their scores.
// - `group_first` (with `group` and `naming`), `label_first`, `keywords`, `topics`: the uses of those.

mod builder;
mod clusterer;
mod clutter;
mod corpus;
mod excerpt;
mod extract;
mod grammar;
mod group;
mod group_first;
mod keywords;
mod label_first;
mod naming;
mod phrases;
mod pieces;
mod reader;
mod score;
mod search;
mod site_names;
mod topics;
mod tree;
mod vocabulary;
mod word;
mod word_runs;
mod wording;

pub use builder::{LabelClustererBuilder, Method};
pub use clusterer::LabelClusterer;
pub use extract::{Passage, PhraseExtractor};
pub use score::{Factors, GlobalFactor, LocalFactor, PhraseCounts, PhraseScorer, SizeFactor};
pub use search::{Search, SearchResult};
pub use tree::{LabelCluster, LabelError, LabelMember, LabelTree};
pub use word::{Link, Role, WordClass};
pub use word_runs::WordRuns;

/// A result, by its position in the corpus, and how well it fits a cluster.
type Scored = (usize, f32);
