//! Slavic noun phrases: adjectives, a noun, and perhaps a second such group in the genitive.
//!
//! A label should be in the nominative, so each word also gets the [`Form`] of a phrase that
//! begins with it.

use super::lexicon::{Family, Form, Kind};
use super::{Section, joined_if, joins_nouns, set_links};
use crate::hash::IdMap;
use crate::label::corpus::{Case, Token};
use crate::label::{Link, WordClass};

const VOWELS: &str = "aeiouyáéíóúýąęěůаеёиоуыэюяіїє";

/// A name that ends so is more often in the genitive than in the plural.
const GENITIVE_VOWELS: [char; 7] = ['y', 'i', 'ě', 'ы', 'и', 'і', 'ї'];

/// `nouns` tells, for each term, whether the corpus has it as a noun.
pub(super) fn parse(text: &str, clause: &mut [Token], family: Family, nouns: &[bool]) {
    for at in 0..clause.len() {
        clause[at].class = class(clause, at, nouns);
    }
    set_links(clause, |clause, at| link(text, clause, at, family));
    for at in 0..clause.len() {
        clause[at].form = match family {
            Family::Bulgarian => form_without_cases(&clause[at]),
            _ => form(text, clause, at),
        };
    }
}

fn class(clause: &[Token], at: usize, nouns: &[bool]) -> WordClass {
    let token = &clause[at];
    let before = at.checked_sub(1).map(|before| &clause[before]);
    if token.is_name {
        // The first word of "Severny potok". With no noun after it, such a word is a surname.
        let is_before_noun = clause.get(at + 1).is_some_and(|next| {
            !next.is_name
                && matches!(next.class, WordClass::Noun | WordClass::Unknown | WordClass::Adjective)
        });
        let is_first = before.is_none_or(|before| !before.is_name);
        let is_adjective = token.entry.kind == Kind::Adjective && is_first && is_before_noun;
        return if is_adjective { WordClass::Adjective } else { WordClass::Noun };
    }
    let follows_adjective = before.is_some_and(|before| before.class == WordClass::Adjective);
    match (token.class, before.map(|before| before.entry.kind)) {
        (WordClass::Other | WordClass::Number, _) => token.class,
        (WordClass::Unknown, Some(Kind::BeforeVerb)) => WordClass::Verb,
        (WordClass::Verb, Some(Kind::Preposition | Kind::Joiner)) => WordClass::Noun,
        (WordClass::Unknown, _) if follows_adjective || nouns[token.term as usize] => {
            WordClass::Noun
        }
        (class, _) => class,
    }
}

fn link(text: &str, clause: &[Token], at: usize, family: Family) -> Link {
    let (before, token, next) = (&clause[at - 1], &clause[at], clause.get(at + 1));
    let has_cases = family != Family::Bulgarian;
    match (before.class, token.class) {
        (WordClass::Adjective, WordClass::Noun | WordClass::Adjective) => {
            // After "minister", "foreign" needs its noun. A Polish adjective may have had it.
            let may_be_last = family == Family::Polish && before.entry.form == Form::Base;
            let follows_noun = before.link == Link::Joined
                && at.checked_sub(2).is_some_and(|noun| clause[noun].class == WordClass::Noun);
            match (before.is_name, follows_noun, may_be_last) {
                (false, true, true) => Link::Apart,
                (false, false, _) => Link::Joined,
                _ => Link::Bound,
            }
        }
        // Only the first word of an institution's name has a capital: "Palata predstavitelei".
        (WordClass::Noun, class) if before.is_name => {
            let is_genitive = class == WordClass::Noun && token.entry.form == Form::Inflected;
            joined_if(
                is_genitive
                    && before.link != Link::Bound
                    && before.case == Case::Capital
                    && !ends_in_consonant(before.word(text)),
            )
        }
        (WordClass::Noun, WordClass::Adjective) => {
            let has_noun = next.is_some_and(|next| next.class == WordClass::Noun);
            let is_genitive = has_cases && has_noun && token.entry.form != Form::Base;
            let describes = family == Family::Polish && token.entry.form == Form::Base;
            joined_if(is_genitive || describes && !token.is_name)
        }
        // A name of several words is a phrase of its own: "the commission's Jean-Claude Juncker".
        (WordClass::Noun, WordClass::Noun) if token.is_name => joined_if(
            has_cases && next.is_none_or(|next| !next.is_name && next.link != Link::Bound),
        ),
        (WordClass::Noun, WordClass::Noun) => {
            joined_if(has_cases && token.entry.form != Form::Base)
        }
        _ => joined_if(joins_nouns(clause, at) || joins_nouns(clause, at - 1)),
    }
}

fn form_without_cases(token: &Token) -> Form {
    let has_article = !token.is_name && token.entry.kind != Kind::Unknown;
    if has_article { token.entry.form } else { Form::Base }
}

/// The form of a phrase that begins at this word, by its endings and the word before it.
fn form(text: &str, clause: &[Token], at: usize) -> Form {
    let token = &clause[at];
    // The words that agree with the first: its adjectives and noun, or the rest of its name.
    let agreeing = clause[at..].windows(2).take_while(|pair| {
        pair[1].link != Link::Apart && (pair[0].class == WordClass::Adjective || pair[0].is_name)
    });
    let group = &clause[at..=at + agreeing.count()];
    let is_inflected = |token: &Token| {
        // Surnames end like genitives: "Lavrov".
        let is_surname = token.is_name && token.word(text).ends_with(['в', 'v']);
        token.entry.form == Form::Inflected && !is_surname
    };
    let is_bare = |token: &Token| ends_in_consonant(token.word(text));
    let before = at.checked_sub(1).map(|before| &clause[before]);
    let follows_preposition = before.is_some_and(|it| it.entry.kind == Kind::Preposition);
    let follows_noun =
        before.is_some_and(|it| matches!(it.class, WordClass::Noun | WordClass::Number));
    match before {
        _ if token.case == Case::Upper => Form::Base,
        _ if group.iter().any(is_inflected) => Form::Inflected,
        _ if token.starts_sentence || token.is_name && is_bare(token) => Form::Base,
        // The accusative of such a noun is the same as its nominative.
        _ if follows_preposition && group.last().is_some_and(is_bare) => Form::Unclear,
        _ if follows_preposition => Form::Inflected,
        Some(before) if before.class == WordClass::Adjective => before.form,
        Some(before) if before.entry.kind == Kind::Title && token.is_name => before.form,
        _ if token.entry.form == Form::Base && !follows_noun => Form::Base,
        _ if follows_noun && token.entry.form != Form::Base => Form::Inflected,
        _ if token.is_name && token.word(text).ends_with(GENITIVE_VOWELS) => Form::Inflected,
        _ => Form::Unclear,
    }
}

/// Settles the nouns whose form is unclear by those that the corpus has in the nominative.
pub(super) fn settle_forms(tokens: &mut [Token], sections: &[Section]) {
    let has_cases =
        |section: &&Section| matches!(section.lexicon.family, Family::Slavic | Family::Polish);
    let positions = sections.iter().filter(has_cases).flat_map(|section| section.tokens.clone());
    let nouns = Vec::from_iter(positions.filter(|&at| tokens[at].class == WordClass::Noun));
    let mut nominatives = IdMap::<u32, Vec<u32>>::default();
    for token in nouns.iter().map(|&at| &tokens[at]).filter(|token| token.form == Form::Base) {
        let spellings = nominatives.entry(token.term).or_default();
        if !spellings.contains(&token.spelling) {
            spellings.push(token.spelling);
        }
    }
    for at in nouns {
        let token = &mut tokens[at];
        if let (Form::Unclear, Some(spellings)) = (token.form, nominatives.get(&token.term)) {
            let is_nominative = spellings.contains(&token.spelling);
            token.form = if is_nominative { Form::Base } else { Form::Inflected };
        }
    }
}

pub(super) fn ends_in_consonant(word: &str) -> bool {
    !word.ends_with(|last| VOWELS.contains(last))
}
