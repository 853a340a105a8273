//! English noun phrases: adjectives and nouns before a noun, and perhaps "of" and another phrase.

use super::clauses::Clauses;
use super::lexicon::Kind;
use super::{joined_if, joins_nouns, set_link};
use crate::label::corpus::{Case, Token};
use crate::label::{Link, Role, WordClass};

/// Stop words that join only names: "Institute for Fiscal Studies".
const NAME_JOINERS: [&str; 3] = ["for", "on", "from"];

/// Small words inside names from other languages: "Ludwig van Beethoven".
const PARTICLES: [&str; 13] =
    ["al", "bin", "da", "de", "del", "della", "der", "des", "di", "do", "du", "van", "von"];

/// Nouns that are plural without an s.
const PLURALS: [&str; 5] = ["police", "people", "children", "men", "women"];

/// `tokens` are any number of whole passages.
pub(super) fn parse(text: &str, tokens: &mut [Token]) {
    let mut clauses = Clauses::of(tokens);
    clauses.each(has_open_class, |clause, at| clause[at].class = class(text, clause, at));
    let is_title = |token: &Token| token.entry.kind == Kind::Title;
    clauses.each(is_title, |clause, at| extend_title(text, clause, at));
    clauses.each_after(may_link, |clause, at| set_link(clause, at, link));
    clauses.each_after(may_join, |clause, at| {
        if at + 1 < clause.len() {
            join_across_stop_word(text, clause, at);
        }
    });
    // A title before a name describes that person, and is no subject of its own.
    let describes_name = |before: &Token, token: &Token| is_title(before) & token.is_name;
    clauses.each_after(describes_name, |clause, at| clause[at - 1].class = WordClass::Other);
}

/// Whether a word's neighbours can change its class.
fn has_open_class(token: &Token) -> bool {
    let is_open = matches!(
        token.entry.kind,
        Kind::Unknown | Kind::Verb | Kind::NounOrVerb | Kind::VerbOrNoun
    );
    is_open & !token.is_name & !matches!(token.class, WordClass::Other | WordClass::Number)
}

/// Other pairs of words keep the link that they have.
fn may_link(before: &Token, token: &Token) -> bool {
    let is_in_phrase = |token: &Token| {
        token.is_name
            | matches!(token.class, WordClass::Noun | WordClass::Adjective | WordClass::Number)
    };
    is_in_phrase(before) & is_in_phrase(token) & (token.link != Link::Bound)
}

/// Whether a word may be a small one inside a name or a noun phrase.
fn may_join(before: &Token, token: &Token) -> bool {
    before.is_name & (token.case == Case::Lower)
        | (before.class == WordClass::Noun) & (token.role == Role::Function)
}

fn class(text: &str, clause: &[Token], at: usize) -> WordClass {
    let token = &clause[at];
    match token.entry.kind {
        Kind::VerbOrNoun
            if token.link == Link::Bound && is_used_as_an_adjective(text, clause, at) =>
        {
            WordClass::Adjective
        }
        // Two small letters are most likely a function word of some language.
        Kind::Unknown if token.bytes.len() < 3 && token.case == Case::Lower => WordClass::Other,
        Kind::Unknown if has_final_s(token.word(text)) && at > 0 && clause[at - 1].is_name => {
            let is_verb = is_verb(text, clause, at) == Some(true);
            if is_verb { WordClass::Verb } else { WordClass::Noun }
        }
        Kind::Unknown => WordClass::Noun,
        Kind::Verb if is_used_as_an_adjective(text, clause, at) => WordClass::Adjective,
        Kind::NounOrVerb | Kind::VerbOrNoun => match is_verb(text, clause, at) {
            Some(true) => WordClass::Verb,
            Some(false) => WordClass::Noun,
            None => token.class,
        },
        _ => token.class,
    }
}

/// Tells "the stopped cars" from "police stopped cars".
fn is_used_as_an_adjective(text: &str, clause: &[Token], at: usize) -> bool {
    let (token, word) = (&clause[at], clause[at].word(text));
    let opens_phrase = |before: &Token| {
        matches!(before.entry.kind, Kind::Determiner | Kind::Joiner) || token.link == Link::Bound
    };
    (ends_with(word, "ed") || ends_with(word, "ing"))
        && at.checked_sub(1).is_some_and(|before| opens_phrase(&clause[before]))
}

/// What the neighbours show of a word that can be a noun or a verb, if anything.
fn is_verb(text: &str, clause: &[Token], at: usize) -> Option<bool> {
    let word = clause[at].word(text);
    let next = clause.get(at + 1).map(|next| next.entry.kind);
    let has_object = next == Some(Kind::Determiner);
    let Some(before) = at.checked_sub(1).map(|before| &clause[before]) else {
        return has_object.then_some(true);
    };
    match before.entry.kind {
        Kind::BeforeVerb => return Some(true),
        Kind::Determiner => return Some(false),
        _ if before.is_possessive || before.class == WordClass::Adjective => return Some(false),
        _ if has_object => return Some(true),
        _ if ends_with(word, "ing") => return None,
        Kind::Preposition | Kind::Joiner => return Some(false),
        _ if matches!(next, Some(Kind::Joiner | Kind::Verb)) => return Some(false),
        _ if before.class == WordClass::Verb => return Some(false),
        _ if before.class != WordClass::Noun => return None,
        _ => {}
    }
    // A verb agrees with its subject: "court rules" and "courts rule", but "court rule" is a noun.
    let subject = before.word(text);
    let is_plural = !before.is_name && has_final_s(subject)
        || PLURALS.iter().any(|plural| subject.eq_ignore_ascii_case(plural));
    match (has_final_s(word), is_plural) {
        (false, true) => Some(true),
        (true, false) if clause[..at].iter().all(|it| it.class != WordClass::Verb) => {
            next.map(|_| true)
        }
        (false, false) if before.is_name => None,
        _ => Some(false),
    }
}

/// Marks the last word of "Attorney General" or "Secretary of State" as a title too.
fn extend_title(text: &str, clause: &mut [Token], title: usize) {
    for (at, last) in [(title + 1, "general"), (title + 2, "state")] {
        if let Some(token) = clause.get_mut(at)
            && token.entry.kind != Kind::Title
            && token.word(text).eq_ignore_ascii_case(last)
        {
            token.entry.kind = Kind::Title;
            extend_title(text, clause, at);
        }
    }
}

fn link(clause: &[Token], at: usize) -> Link {
    let (before, token) = (&clause[at - 1], &clause[at]);
    // "last-ditch" is an adjective before a noun, though it ends in a noun.
    let is_modifier = before.link == Link::Bound && before.case == Case::Lower;
    if is_modifier
        && before.class == WordClass::Noun
        && token.class == WordClass::Noun
        && !token.is_name
    {
        return Link::Bound;
    }
    joined_if(match (before.class, token.class) {
        _ if before.is_possessive => false,
        // In "maker Titan", the noun only describes the name. "Home" may be part of "Home Depot".
        (WordClass::Noun | WordClass::Adjective, WordClass::Noun) if token.is_name => {
            before.case != Case::Lower && clause.get(at + 1).is_none_or(|next| !next.is_name)
        }
        (WordClass::Adjective, WordClass::Adjective) => true,
        (WordClass::Noun | WordClass::Adjective, WordClass::Noun) => true,
        (WordClass::Number, WordClass::Noun) => before.link == Link::Joined,
        _ => false,
    })
}

/// Joins "Bank of England" and "Battle of the North Sea".
fn join_across_stop_word(text: &str, clause: &mut [Token], at: usize) {
    if clause[at - 1].is_name & clause[at + 1].is_name & (clause[at].case == Case::Lower)
        && PARTICLES.contains(&clause[at].word(text))
    {
        (clause[at].link, clause[at + 1].link) = (Link::Bound, Link::Bound);
        return;
    }
    if (clause[at].role != Role::Function) | (clause[at - 1].class != WordClass::Noun) {
        return;
    }
    let is = |at: usize, word: &str| clause[at].word(text).eq_ignore_ascii_case(word);
    let last = if at + 2 < clause.len() && is(at + 1, "the") { at + 2 } else { at + 1 };
    let before = &clause[at - 1];
    // "Paul Ryan of Wisconsin" is two names, because "Ryan" is no plain word.
    let is_plain = before.entry.is_listed && before.entry.kind != Kind::Name;
    let is_name = before.case != Case::Lower && clause[last].is_name;
    let is_joiner = clause[at].entry.kind == Kind::Joiner;
    clause[at].link = if is_name && is_plain && is_joiner {
        if before.is_name { Link::Bound } else { Link::Joined }
    } else if NAME_JOINERS.contains(&clause[at].word(text)) {
        let is_capitalised = |token: &Token| token.case != Case::Lower && token.tells();
        joined_if(is_plain && is_capitalised(before) && is_capitalised(&clause[at + 1]))
    } else {
        joined_if(joins_nouns(clause, at) && (is_plain || !before.is_name))
    };
    if clause[at].link != Link::Apart {
        let rest = clause[at + 1..=last].iter_mut().filter(|token| token.link == Link::Apart);
        rest.for_each(|token| token.link = Link::Joined);
    }
}

fn has_final_s(word: &str) -> bool {
    ends_with(word, "s") && !ends_with(word, "ss")
}

/// In any case.
fn ends_with(word: &str, ending: &str) -> bool {
    let start = word.len().checked_sub(ending.len());
    start.is_some_and(|start| word.as_bytes()[start..].eq_ignore_ascii_case(ending.as_bytes()))
}
