//! Guesses, for each word of a corpus, its role, its class and its link to the word before it.
//!
//! The guesses come from word lists, from capitals, and from how the other results use the same
//! word. A label needs only one good occurrence of its phrase, so in doubt words are kept apart.

mod clauses;
mod english;
mod lexicon;
mod names;
mod romance;
mod slavic;
mod vietnamese;

use std::hint::select_unpredictable as select;
use std::ops::Range;

pub(super) use lexicon::{Entry, Form, Kind, hash, owner};
use lexicon::{Family, Lexicon, MAX_PARTS};

use super::corpus::{Case, Corpus, Token, positions};
use super::{Link, Role, WordClass};
use crate::Language;

/// A title or a snippet: its tokens, and the lexicon of its language.
struct Section {
    tokens: Range<usize>,
    lexicon: &'static Lexicon,
}

/// Fills in the tokens' grammar. `hashes` has the [`hash`] of each spelling that they refer to.
/// `main` is the language of most texts.
pub(super) fn annotate(corpus: &mut Corpus, hashes: &[u64], main: Language) {
    let sections = corpus.texts.iter().flat_map(|text| {
        let lexicon = Lexicon::of(text.language);
        text.passages.clone().map(|tokens| Section { tokens, lexicon })
    });
    let sections: Vec<_> = sections.collect();
    let (text, tokens) = (corpus.text.as_str(), corpus.tokens.as_mut_slice());

    look_up(text, tokens, &sections, hashes, Lexicon::of(main));
    vietnamese::bind_repeated_syllables(tokens, &sections);
    names::find(text, tokens, &sections, hashes, corpus.terms.len());
    tokens.iter_mut().for_each(set_role_and_class);

    let nouns = nouns_by_position(tokens, &sections, corpus.terms.len());
    for run in sections.chunk_by(|a, b| a.lexicon.family == b.lexicon.family) {
        let tokens = &mut tokens[run[0].tokens.start..run[run.len() - 1].tokens.end];
        match run[0].lexicon.family {
            Family::English => english::parse(text, tokens),
            Family::Romance => clauses(tokens).for_each(|it| romance::parse(it, &nouns)),
            Family::Vietnamese => clauses(tokens).for_each(vietnamese::parse),
            Family::German => clauses(tokens).for_each(parse_german),
            Family::Other => clauses(tokens).for_each(parse_without_lists),
            family => clauses(tokens).for_each(|it| slavic::parse(text, it, family, &nouns)),
        }
    }
    slavic::settle_forms(tokens, &sections);
    names::part_neighbours(tokens, &sections);
}

fn clauses(tokens: &mut [Token]) -> impl Iterator<Item = &mut [Token]> {
    tokens.chunk_by_mut(|_, next| !next.starts_clause)
}

/// Gives each token its entry, and binds the parts of a listed compound.
fn look_up(text: &str, tokens: &mut [Token], sections: &[Section], hashes: &[u64], main: &Lexicon) {
    // In the main language, each spelling is looked up once.
    let mut examples = vec![0; hashes.len()];
    tokens.iter().enumerate().for_each(|(at, token)| examples[token.spelling as usize] = at);
    hashes.iter().for_each(|&hash| main.prefetch(hash));
    let mut entries = Vec::from_iter(hashes.iter().map(|&hash| main.listed(hash)));
    for spelling in positions(&entries, |entry| !entry.is_listed) {
        entries[spelling] =
            main.by_ending(tokens[examples[spelling]].word(text), entries[spelling]);
    }
    for Section { tokens: range, lexicon } in sections {
        let tokens = &mut tokens[range.clone()];
        for token in tokens.iter_mut() {
            let spelling = token.spelling as usize;
            token.entry = match std::ptr::eq(main, *lexicon) {
                true => entries[spelling],
                false => lexicon.entry(token.word(text), hashes[spelling]),
            };
        }
        // The English compounds are names, which count only where they are capitalised.
        if lexicon.family != Family::English {
            let has_lower_case = tokens.iter().any(|token| token.case == Case::Lower);
            clauses(tokens).for_each(|it| bind_compounds(it, lexicon, hashes, has_lower_case));
        }
    }
}

fn bind_compounds(clause: &mut [Token], lexicon: &Lexicon, hashes: &[u64], has_lower_case: bool) {
    let mut at = 0;
    while let Some((first, rest)) = clause[at..].split_first() {
        let find = |length| {
            let parts = clause[at..].iter().take(length).map(|it| hashes[it.spelling as usize]);
            first.entry.starts_compound.then(|| lexicon.compound(parts)).flatten()
        };
        // A capital begins a name, so it ends the word before it, unless that name is listed.
        let plain = rest.iter().take_while(|token| token.case == Case::Lower || !has_lower_case);
        let name = find(MAX_PARTS).filter(|(_, entry)| entry.kind == Kind::Name);
        let found = name.or_else(|| find(1 + plain.take(MAX_PARTS).count()));
        if let Some((length, entry)) = found {
            bind(&mut clause[at..at + length], entry);
        }
        at += found.map_or(1, |(length, _)| length);
    }
}

/// Makes one word of some tokens.
fn bind(parts: &mut [Token], entry: Entry) {
    parts[1..].iter_mut().for_each(|token| token.link = Link::Bound);
    for token in parts {
        (token.entry, token.is_syllable, token.is_name) = (entry, true, entry.kind == Kind::Name);
        // A syllable may be spelled like a stop word.
        if token.role == Role::Function {
            token.role = Role::Content;
        }
    }
}

/// Sets what follows from the word alone. Each family's parser corrects the class by its context.
fn set_role_and_class(token: &mut Token) {
    let Entry { kind, is_generic, .. } = token.entry;
    // The "Los" of "Los Angeles" is no label, but it can begin one.
    let is_generic = is_generic | kind.is_function() & token.entry.is_listed;
    let role = select(is_generic, Role::Generic, Role::Content);
    let role = select(kind.is_function() & !token.is_name, Role::Function, role);
    token.role = select(token.role == Role::Content, role, token.role);
    let class = match kind {
        Kind::Demonym | Kind::Adjective => WordClass::Adjective,
        Kind::Verb | Kind::VerbOrNoun => WordClass::Verb,
        Kind::Unknown => WordClass::Unknown,
        _ => WordClass::Noun,
    };
    let class = select(token.is_name & (kind != Kind::Demonym), WordClass::Noun, class);
    let class = select(token.role == Role::Number, WordClass::Number, class);
    token.class = select(token.role == Role::Function, WordClass::Other, class);
}

/// For each term, whether it is somewhere a noun by its ending or by the word before it.
fn nouns_by_position(tokens: &[Token], sections: &[Section], terms: usize) -> Vec<bool> {
    let mut nouns = vec![false; terms];
    for section in sections.iter().filter(|section| section.lexicon.family != Family::English) {
        let mut before = Kind::Unknown;
        for token in &tokens[section.tokens.clone()] {
            let expects_noun = match before {
                Kind::Determiner | Kind::Preposition | Kind::Joiner => true,
                Kind::Adjective => section.lexicon.family != Family::Romance,
                _ => false,
            };
            nouns[token.term as usize] |= match token.class {
                WordClass::Unknown => expects_noun && !token.starts_clause,
                class => class == WordClass::Noun,
            };
            before = if token.is_name { Kind::Name } else { token.entry.kind };
        }
    }
    nouns
}

/// Sets the link of each token that is not yet bound, by its position in the clause.
fn set_links(clause: &mut [Token], link: impl Fn(&[Token], usize) -> Link) {
    (1..clause.len()).for_each(|at| set_link(clause, at, &link));
}

#[inline]
fn set_link(clause: &mut [Token], at: usize, link: impl Fn(&[Token], usize) -> Link) {
    if clause[at].link != Link::Bound {
        clause[at].link = names::link(clause, at).unwrap_or_else(|| link(clause, at));
    }
}

/// Whether a joiner such as "of" is at this position, with a noun phrase on each side.
fn joins_nouns(clause: &[Token], at: usize) -> bool {
    let starts_phrase = |next: &Token| matches!(next.class, WordClass::Noun | WordClass::Adjective);
    clause[at].entry.kind == Kind::Joiner
        && at.checked_sub(1).is_some_and(|before| clause[before].class == WordClass::Noun)
        && clause.get(at + 1).is_some_and(starts_phrase)
}

fn joined_if(condition: bool) -> Link {
    if condition { Link::Joined } else { Link::Apart }
}

/// German capitalises its nouns, so they have all been taken for names.
fn parse_german(clause: &mut [Token]) {
    for token in clause.iter_mut().filter(|token| token.class == WordClass::Unknown) {
        token.class = if token.case == Case::Lower { WordClass::Other } else { WordClass::Noun };
    }
    set_links(clause, |clause, at| {
        joined_if(clause[at - 1].class == WordClass::Adjective && clause[at].is_name)
    });
}

/// Any run of words that has no stop word may be a noun phrase.
fn parse_without_lists(clause: &mut [Token]) {
    for token in clause.iter_mut().filter(|token| token.class == WordClass::Unknown) {
        token.class = WordClass::Noun;
    }
    set_links(clause, |clause, at| {
        let (before, token) = (&clause[at - 1], &clause[at]);
        let are_nouns = before.class == WordClass::Noun && token.class == WordClass::Noun;
        joined_if(are_nouns && (token.is_name || !before.is_name))
    });
}
