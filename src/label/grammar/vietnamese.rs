//! Vietnamese noun phrases: a noun, and then the words that describe it.
//!
//! Spaces part syllables, not words. A word of several syllables is known from the lexicon, or from
//! a corpus that seldom has one of its syllables without the other.

use super::lexicon::{Entry, Family, Kind, pair_hash};
use super::{Section, bind, joined_if, set_links};
use crate::hash::IdMap;
use crate::label::corpus::{Case, Token};
use crate::label::{Link, Role, WordClass};

/// Binds the pairs of syllables that are not listed, but that nearly always come together.
pub(super) fn bind_repeated_syllables(tokens: &mut [Token], sections: &[Section]) {
    let sections = sections.iter().filter(|section| section.lexicon.family == Family::Vietnamese);
    let positions = sections.flat_map(|section| section.tokens.clone());
    let is_loose = |token: &Token| {
        !token.is_syllable && token.role == Role::Content && !token.entry.kind.is_function()
    };
    let pair_at = |tokens: &[Token], at: usize| match tokens.get(at..at + 2)? {
        [a, b] if is_loose(a) && is_loose(b) && !b.starts_clause && b.case == Case::Lower => {
            let is_plain = a.case == Case::Lower || a.starts_clause;
            is_plain.then(|| pair_hash(u64::from(a.term) + 1, b.term.into()))
        }
        _ => None,
    };
    let mut counts = IdMap::<u64, u32>::default();
    for at in positions.clone().filter(|&at| is_loose(&tokens[at])) {
        for key in [Some(tokens[at].term.into()), pair_at(tokens, at)].into_iter().flatten() {
            *counts.entry(key).or_default() += 1;
        }
    }
    for at in positions {
        let Some(together) = pair_at(tokens, at).and_then(|key| counts.get(&key)) else { continue };
        let pair = &mut tokens[at..at + 2];
        let alone = pair.iter().filter_map(|token| counts.get(&u64::from(token.term))).max();
        if *together > 1 && alone.is_some_and(|&alone| 2 * together > alone) {
            let is_verb = matches!(pair[0].entry.kind, Kind::Verb | Kind::Adjective);
            let kind = if is_verb { Kind::Unknown } else { Kind::Noun };
            bind(pair, Entry { kind, ..Entry::default() });
        }
    }
}

pub(super) fn parse(clause: &mut [Token]) {
    for token in clause.iter_mut().filter(|token| !token.is_name) {
        token.class = match (token.class, token.entry.kind) {
            (WordClass::Other | WordClass::Number, _) => token.class,
            // Such a word can describe a noun on either side, but alone it reads as a verb.
            (_, Kind::VerbOrNoun) if token.is_syllable => WordClass::Adjective,
            (class, _) if token.is_syllable => class,
            // One syllable is more often half of a word than a whole noun.
            (WordClass::Noun, _) => WordClass::Unknown,
            _ => WordClass::Other,
        };
    }
    set_links(clause, |clause, at| {
        let (before, token) = (&clause[at - 1], &clause[at]);
        // Only the first syllable of each word of "Bộ Ngoại giao" has a capital.
        let is_one_syllable = before.case != Case::Lower && before.link != Link::Bound;
        let heads_a_name =
            is_one_syllable && before.entry.is_listed && before.role == Role::Content;
        let word_before = clause[..at].iter().rfind(|token| token.link != Link::Bound);
        let continues_a_name = word_before.is_some_and(|first| {
            first.is_syllable && first.case != Case::Lower && !first.starts_clause && !first.is_name
        });
        let is_capitalised = token.is_syllable && token.case != Case::Lower;
        if is_capitalised && (heads_a_name || continues_a_name && token.entry.kind != Kind::Title) {
            return Link::Bound;
        }
        joined_if(match (before.class, token.class) {
            _ if before.is_name => false,
            (WordClass::Noun, WordClass::Noun) => token.entry.kind != Kind::Title,
            (WordClass::Noun, WordClass::Adjective) => token.entry.kind == Kind::Adjective,
            (WordClass::Adjective, WordClass::Noun) => {
                before.entry.kind == Kind::VerbOrNoun && !token.is_name
            }
            _ => false,
        })
    });
    // A plain syllable with a capital, and no name beside it, is part of a name that was not found.
    for word in clause.chunk_by_mut(|_, next| next.link == Link::Bound) {
        if let [only] = word
            && only.is_name
            && only.entry.is_listed
            && only.entry.kind != Kind::Name
        {
            only.class = WordClass::Unknown;
        }
    }
}
