//! NeSReC: choose the best labels, then give each the results that contain it.

use super::LabelCluster;
use super::builder::Settings;
use super::corpus::{Corpus, Token, contains, results_of};
use super::phrases::Phrases;
use super::{Role, Scored};

/// Shorter candidates are dropped.
const MIN_LETTERS: usize = 3;

/// A label that one result has is no cluster.
const MIN_FREQUENCY: usize = 2;

/// A cluster is divided if it has more than |R| / (this · level) results.
const DIVISOR: usize = 20;

pub(super) fn clusters(corpus: &Corpus, settings: &Settings) -> Vec<LabelCluster> {
    let phrases = Phrases::new(corpus, &*settings.extractor, MIN_FREQUENCY, true);
    let results = corpus.all();
    let total = results.iter().map(|&result| corpus.copies(result)).sum();
    LabelFirst { corpus, phrases, settings, total }.divide(&results, &[])
}

struct LabelFirst<'a> {
    corpus: &'a Corpus,
    phrases: Phrases<'a>,
    settings: &'a Settings,
    /// |R| for the whole list.
    total: usize,
}

impl LabelFirst<'_> {
    /// The clusters among `results`, below the labels `above`.
    fn divide(&self, results: &[usize], above: &[usize]) -> Vec<LabelCluster> {
        let level = above.len() + 1;
        let clusters = self.labels(results, above).into_iter().map(|(phrase, score, label)| {
            let members = self.members(self.phrases.tokens(phrase), results);
            let is_large = self.corpus.copies_of(&members) * DIVISOR * level > self.total;
            let children = if is_large && level < self.settings.depth {
                self.divide(&results_of(&members), &[above, &[phrase]].concat())
            } else {
                Vec::new()
            };
            self.corpus.cluster(label, score, members, children)
        });
        clusters.collect()
    }

    /// The K best candidates, less each that is most of another.
    fn labels(&self, results: &[usize], above: &[usize]) -> Vec<(usize, f64, &str)> {
        let phrases = &self.phrases;
        let tally = phrases.tally(results);
        let size =
            |tokens: &[Token]| tokens.iter().filter(|token| token.role != Role::Function).count();
        let ranked =
            phrases.ranked(&tally, &tally, MIN_FREQUENCY, size, |_| 1.0, &*self.settings.scorer);
        let is_new = |phrase| {
            !above.iter().any(|&parent| contains(phrases.tokens(parent), phrases.tokens(phrase)))
        };
        let best: Vec<_> = ranked
            .into_iter()
            .filter(|&(phrase, _)| self.letters(phrases.tokens(phrase)) >= MIN_LETTERS)
            .filter(|&(phrase, _)| is_new(phrase))
            .take(self.settings.max_clusters)
            .map(|(phrase, score)| (phrase, score, phrases.spelling(phrase, results)))
            .collect();

        let lower: Vec<_> = best.iter().map(|(.., label)| label.to_lowercase()).collect();
        let yields = |short: &String| {
            lower.iter().any(|long| {
                let share = short.chars().count() as f32 / long.chars().count() as f32;
                share < 1.0 && share > self.settings.beta && long.contains(short)
            })
        };
        best.into_iter()
            .zip(&lower)
            .filter(|(_, label)| !yields(label))
            .map(|kept| kept.0)
            .collect()
    }

    /// The results with the whole label or most of it, each with the share that it has.
    fn members(&self, label: &[Token], results: &[usize]) -> Vec<Scored> {
        let mut parts: Vec<(&[Token], f32)> = (1..=label.len())
            .flat_map(|words| label.windows(words))
            // A part that is only the query is in every result.
            .filter(|part| part.len() == label.len() || part.iter().any(Token::tells))
            .map(|part| (part, self.letters(part) as f32 / self.letters(label) as f32))
            .filter(|&(part, share)| part.len() == label.len() || share > self.settings.beta)
            .collect();
        parts.sort_by(|a, b| b.1.total_cmp(&a.1));
        let members = results.iter().filter_map(|&result| {
            let text = &self.corpus.tokens[self.corpus.span(result)];
            parts.iter().find(|(part, _)| contains(text, part)).map(|&(_, share)| (result, share))
        });
        members.collect()
    }

    fn letters(&self, tokens: &[Token]) -> usize {
        self.corpus.spelling(tokens).chars().count()
    }
}
