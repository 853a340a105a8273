//! Finds names, and where each begins and ends.
//!
//! A capital in the middle of an ordinary sentence marks a name. At the start of a sentence, in
//! Title Case and in capitals it shows nothing, so the word's other uses in the corpus decide, and
//! after them the lexicon.

use std::ops::Range;

use super::lexicon::{Family, Kind, pair_hash};
use super::slavic::ends_in_consonant;
use super::{Section, joined_if, owner};
use crate::hash::IdMap;
use crate::label::corpus::{Case, Token, positions};
use crate::label::{Link, Role, WordClass};

/// Two names are looked for only in this many capitalised words.
const MAX_RUN: usize = 8;

/// How a corpus writes its words in the middle of ordinary sentences.
struct Usage {
    /// For each word, its uses with a capital less those without.
    capitals: Vec<i32>,
    /// The neighbouring words that were both capitalised.
    pairs: IdMap<u64, ()>,
}

/// Sets `is_name`.
pub(super) fn find(
    text: &str,
    tokens: &mut [Token],
    sections: &[Section],
    hashes: &[u64],
    terms: usize,
) {
    let pairs = IdMap::with_capacity_and_hasher(tokens.len() / 16, Default::default());
    let mut usage = Usage { capitals: vec![0; hashes.len() + terms], pairs };
    // English stems join a name with a plain word ("Beats", "beat"). Elsewhere names are inflected.
    let word = |token: &Token, family| match family {
        Family::English => token.spelling as usize,
        _ => hashes.len() + token.term as usize,
    };
    let pair = |a: &Token, b: &Token| pair_hash(a.term.into(), b.term.into());

    let mut is_ordinary = Vec::with_capacity(sections.len());
    for Section { tokens: range, lexicon } in sections {
        let tokens = &mut tokens[range.clone()];
        is_ordinary.push(has_ordinary_case(tokens, lexicon.family));
        if is_ordinary.last() != Some(&true) {
            continue;
        }
        for at in 1..tokens.len() {
            let (before, token) = (&tokens[at - 1], &tokens[at]);
            let capitals = &mut usage.capitals[word(token, lexicon.family)];
            let counts = !token.starts_clause & can_be_name(token);
            let is_lower = token.case == Case::Lower;
            *capitals -= i32::from(counts & is_lower);
            if counts & !is_lower && !is_date(tokens, at) && !is_among_capitals(tokens, at) {
                *capitals += 1;
                if before.is_name {
                    usage.pairs.insert(pair(before, token), ());
                }
                tokens[at].is_name = true;
            }
        }
    }

    let is_undecided = |it: &Token| (it.case != Case::Lower) & !it.is_name & can_be_name(it);
    let mut undecided = positions(tokens, is_undecided).into_iter().peekable();
    for (Section { tokens: range, lexicon }, is_ordinary) in sections.iter().zip(is_ordinary) {
        let is_known_pair = |a: &Token, b: &Token| {
            let listed = [a, b].into_iter().map(|token| hashes[token.spelling as usize]);
            (a.case != Case::Lower && b.case != Case::Lower)
                && (usage.pairs.contains_key(&pair(a, b))
                    // "Unia Europejska".
                    || lexicon.family == Family::Polish && b.is_name && b.entry.kind == Kind::Adjective
                    || a.entry.starts_compound && lexicon.compound(listed).is_some())
        };
        while let Some(at) = undecided.next_if(|&at| at < range.end) {
            let token = &tokens[at];
            let in_clause = |at: usize| tokens.get(at).filter(|it| !it.starts_clause);
            let next = in_clause(at + 1);
            tokens[at].is_name = !token.starts_clause && is_known_pair(&tokens[at - 1], token)
                || next.is_some_and(|next| is_known_pair(token, next))
                || (token.starts_clause || !is_ordinary)
                    && match usage.capitals[word(token, lexicon.family)] {
                        _ if token.case == Case::Mixed => true,
                        _ if token.entry.kind.is_function() && token.entry.is_listed => false,
                        _ if lexicon.family != Family::English && opens_a_sentence(token, next) => {
                            false
                        }
                        0 => looks_like_a_name(
                            text,
                            token,
                            [next, in_clause(at + 2)],
                            lexicon.family,
                        ),
                        capitals => capitals > 0,
                    };
        }
    }
    mark_demonyms(text, tokens, sections);
}

/// Whether a passage keeps its capitals for names. Only English is often written in Title Case.
fn has_ordinary_case(tokens: &[Token], family: Family) -> bool {
    let (mut all, mut lower) = (0, 0);
    for token in tokens {
        // `&` and `|` have no branches, which would be mispredicted for every other word.
        let counts =
            (token.role == Role::Content) & ((family != Family::English) | is_plain_word(token));
        all += usize::from(counts & !token.starts_clause);
        lower += usize::from(counts & (token.case == Case::Lower));
    }
    lower > 0 && (family != Family::English || 5 * lower >= 2 * all)
}

fn is_plain_word(token: &Token) -> bool {
    let kind = token.entry.kind;
    let is_listed_as_plain = token.entry.is_listed & !matches!(kind, Kind::Name | Kind::Demonym);
    !kind.is_function() & (is_listed_as_plain | (token.case == Case::Lower))
}

fn can_be_name(token: &Token) -> bool {
    matches!(token.role, Role::Content | Role::Generic) & !token.is_syllable
}

/// Whether a word is in a run of three that are all in capitals, such as a heading.
fn is_among_capitals(tokens: &[Token], at: usize) -> bool {
    let near = &tokens[at.saturating_sub(2)..tokens.len().min(at + 3)];
    tokens[at].case == Case::Upper
        && near
            .windows(3)
            .any(|run| run.iter().all(|it| it.case == Case::Upper || it.bytes.len() == 1))
}

/// Weekdays and months are capitalised too. A month after a name is a surname: "Theresa May".
fn is_date(tokens: &[Token], at: usize) -> bool {
    let has_day = tokens.get(at + 1).is_some_and(|next| next.role == Role::Number);
    match tokens[at].entry.kind {
        Kind::Weekday => true,
        Kind::Month => has_day || !tokens[at - 1].is_name || tokens[at - 1].entry.is_listed,
        _ => false,
    }
}

/// Whether a word is a verb or an adjective that has its capital only because it is first.
fn opens_a_sentence(token: &Token, next: Option<&Token>) -> bool {
    matches!(token.entry.kind, Kind::Verb | Kind::Adjective)
        && next.is_none_or(|next| !next.is_name)
}

/// Decides for a capitalised word that the corpus has nowhere in the middle of a sentence.
fn looks_like_a_name(
    text: &str,
    token: &Token,
    [next, third]: [Option<&Token>; 2],
    family: Family,
) -> bool {
    let entry = token.entry;
    let is_before_name = next.is_some_and(|next| next.is_name);
    match (family, entry.kind) {
        (_, Kind::Name | Kind::Demonym) => true,
        (Family::English, kind) => !entry.is_listed && !matches!(kind, Kind::Verb | Kind::Other),
        (Family::Vietnamese, _) => is_before_name || !entry.is_listed,
        _ if entry.is_listed => false,
        _ if token.case == Case::Upper => true,
        (Family::Romance | Family::Other, _) => is_before_name,
        (Family::German, kind) => kind == Kind::Unknown,
        // A word before a whole name, such as a first name and a surname, only describes it.
        (_, Kind::Unknown | Kind::Adjective) if is_before_name => {
            third.is_none_or(|third| !third.is_name)
        }
        (_, kind) => kind == Kind::Unknown && ends_in_consonant(token.word(text)),
    }
}

/// Marks "Velan" as an adjective if the corpus has the English name "Vela" after the same word.
fn mark_demonyms(text: &str, tokens: &mut [Token], sections: &[Section]) {
    let english = sections.iter().filter(|section| section.lexicon.family == Family::English);
    let mut english = english.map(|section| &section.tokens).peekable();
    let mut names = positions(tokens, |token| token.is_name & !token.entry.is_listed);
    names.retain(|at| {
        while english.next_if(|section| section.end <= *at).is_some() {}
        english.peek().is_some_and(|section| section.contains(at))
    });
    let key = |at: usize, word: &str| {
        let before = (!tokens[at].starts_clause && tokens[at - 1].is_name).then(|| &tokens[at - 1]);
        pair_hash(before.map_or(0, |name| u64::from(name.term) + 1), super::hash(word))
    };
    let places = names.iter().filter_map(|&at| {
        let word = tokens[at].word(text);
        let word = owner(word).unwrap_or(word);
        word.ends_with(['a', 'A']).then(|| (key(at, word), ()))
    });
    let places: IdMap<u64, ()> = places.collect();
    let demonyms = names.iter().filter(|&&at| {
        let place = tokens[at].word(text).strip_suffix(['n', 'N']);
        place.is_some_and(|place| places.contains_key(&key(at, place)))
    });
    for at in demonyms.copied().collect::<Vec<_>>() {
        tokens[at].entry.kind = Kind::Demonym;
    }
}

/// The link of a word to a name before it, where that is the same in every language.
pub(super) fn link(clause: &[Token], at: usize) -> Option<Link> {
    let (before, token) = (&clause[at - 1], &clause[at]);
    if token.class == WordClass::Number {
        // "Nord Stream 2" and "Boeing 737", but not "Ryanair 150 flights" or "Trump 3 May".
        let is_of_next = clause.get(at + 1).is_some_and(|next| {
            let is_counted = !matches!(next.class, WordClass::Verb | WordClass::Other);
            next.entry.kind == Kind::Month || is_counted && token.bytes.len() > 1
        });
        return Some(joined_if(before.is_name && !is_of_next));
    }
    if before.entry.kind == Kind::Title && token.is_name && token.entry.kind != Kind::Title {
        return Some(Link::Apart);
    }
    let is_before_name = clause.get(at + 1).is_some_and(|next| next.is_name);
    (before.is_name && token.is_name).then_some(match before.entry.kind {
        // "Rubik's Cube" is one name, but "Germany's Merkel" is two.
        _ if before.is_possessive => Link::Joined,
        // "Republican Ron DeSantis".
        Kind::Demonym if !token.entry.is_listed && is_before_name => Link::Apart,
        _ => Link::Bound,
    })
}

/// Parts two names that stand side by side, as in "President of France Emmanuel Macron". The corpus
/// must have the first alone. It must have the second alone too, unless a title comes before both.
pub(super) fn part_neighbours(tokens: &mut [Token], sections: &[Section]) {
    let key =
        |run: &[Token]| run.iter().fold(0, |key, token| pair_hash(key, u64::from(token.term) + 1));
    let mut runs = Vec::<Range<usize>>::new();
    for at in positions(tokens, |token| token.is_name) {
        match runs.last_mut().filter(|run| run.end == at && tokens[at].link == Link::Bound) {
            Some(run) => run.end += 1,
            None => runs.push(at..at + 1),
        }
    }
    let names = IdMap::from_iter(runs.iter().map(|run| (key(&tokens[run.clone()]), ())));
    for run in runs.into_iter().filter(|run| run.len() > 2) {
        let section = &sections[sections.partition_point(|it| it.tokens.end <= run.start)];
        let is_english = section.lexicon.family == Family::English;
        let has_title = !is_english && follows_title(&tokens[section.tokens.start..run.start]);
        let run = &mut tokens[run];
        let is_border = |&at: &usize| {
            names.contains_key(&key(&run[..at]))
                && (has_title || names.contains_key(&key(&run[at..])))
                && run[at].entry.kind != Kind::Title
        };
        if let Some(at) = (1..run.len().min(MAX_RUN) - 1).rfind(is_border) {
            // English builds one name from two: "New York Stock Exchange".
            run[at].link = joined_if(is_english && run[at].entry.is_listed);
        }
    }
}

/// Whether some words end in a title, which nouns and prepositions may extend.
fn follows_title(before: &[Token]) -> bool {
    let is_one_name = |a: &Token, b: &Token| a.is_name && b.is_name && b.link == Link::Bound;
    let extends_title = |token: &&Token| {
        !token.is_name && token.class == WordClass::Noun && token.entry.kind != Kind::Title
            || matches!(token.entry.kind, Kind::Joiner | Kind::Preposition)
    };
    let mut firsts = before.chunk_by(is_one_name).rev().map(|run| &run[0]);
    firsts.find(|it| !extends_title(it)).is_some_and(|it| it.entry.kind == Kind::Title)
}
