//! Scripts that are read as overlapping pairs or triples of characters, in which a phrase may begin
//! or end in the middle of a word.

use std::ops::Range;

use super::corpus::{Corpus, Token};

/// Whether these tokens were cut from a longer run of characters.
pub(super) fn is_piece(corpus: &Corpus, tokens: &Range<usize>) -> bool {
    overlaps_previous(corpus, tokens.start) || overlaps_previous(corpus, tokens.end)
}

fn overlaps_previous(corpus: &Corpus, at: usize) -> bool {
    let pair = corpus.tokens.get(at.saturating_sub(1)..=at);
    matches!(pair, Some([before, token]) if token.bytes.start < before.bytes.end)
}

/// The longest run around a piece that `share`, which is over half, of its results have.
pub(super) fn grow<'a>(
    corpus: &'a Corpus,
    piece: &'a [Token],
    results: &[usize],
    share: f32,
) -> &'a [Token] {
    let is_same = |run: &[Token]| run.iter().zip(piece).all(|(a, b)| a.term == b.term);
    let find = |&result: &usize| {
        let span = corpus.span(result);
        let start = span.start + corpus.tokens[span].windows(piece.len()).position(is_same)?;
        Some(start..start + piece.len())
    };
    let mut runs: Vec<_> = results.iter().filter_map(find).collect();
    let needed = (share * runs.len() as f32).max(2.0);
    for (left, right) in [(1, 0), (0, 1)] {
        let neighbour = |run: &Range<usize>| {
            let edge = if left == 1 { run.start } else { run.end };
            let token = overlaps_previous(corpus, edge).then(|| &corpus.tokens[edge - left])?;
            (!token.blocked).then_some(token.term)
        };
        loop {
            runs.sort_by_key(neighbour);
            // What most of them have is in the middle.
            let Some(term) = runs.get(runs.len() / 2).and_then(neighbour) else { break };
            let agreeing = runs.iter().filter(|run| neighbour(run) == Some(term));
            let longer: Vec<_> = agreeing.map(|run| run.start - left..run.end + right).collect();
            if (longer.len() as f32) < needed {
                break;
            }
            runs = longer;
        }
    }
    runs.first().map_or(piece, |run| &corpus.tokens[run.clone()])
}

/// Drops the Thai and Lao vowels whose consonant was cut off, and rejoins the one that NFKC splits.
pub(super) fn tidy(run: &str) -> String {
    run.trim_start_matches(['\u{e30}', '\u{e32}', '\u{eb0}', '\u{eb2}'])
        .trim_end_matches(|c| matches!(c, '\u{e40}'..='\u{e44}' | '\u{ec0}'..='\u{ec4}'))
        .replace("\u{e4d}\u{e32}", "\u{e33}")
        .replace("\u{ecd}\u{eb2}", "\u{eb3}")
}
