//! Finds the results that one chance word has tied to a group.

use super::Scored;
use super::corpus::{Corpus, Role, Token, contains};
use crate::hash::IdMap;

/// The members that belong under a name, and the strays. A stray lacks the name, and has at most
/// one word in common with one of the members that have it.
pub(super) fn part(corpus: &Corpus, members: &[Scored], name: &[Token]) -> [Vec<Scored>; 2] {
    let tokens = |result| &corpus.tokens[corpus.span(result)];
    let terms = |result| {
        let words = tokens(result).iter().filter(|word| word.tells() || word.role == Role::Number);
        let mut terms: Vec<_> = words.map(|word| word.term).collect();
        terms.sort_unstable();
        terms.dedup();
        terms
    };
    let has_name = |result| contains(tokens(result), name);
    let mut counts = IdMap::<u32, usize>::default();
    for &(result, _) in members.iter().filter(|member| has_name(member.0)) {
        terms(result).into_iter().for_each(|term| *counts.entry(term).or_default() += 1);
    }
    let ties = |result| terms(result).iter().filter_map(|term| counts.get(term)).sum::<usize>();
    let (kept, strays) =
        members.iter().partition(|member| has_name(member.0) || ties(member.0) > 1);
    [kept, strays]
}
