//! Noun phrases of Spanish, French, Italian and Portuguese: a noun, then adjectives or "de" and
//! another noun.

use super::lexicon::Kind;
use super::{joined_if, joins_nouns, set_links};
use crate::label::WordClass;
use crate::label::corpus::Token;

/// `nouns` tells, for each term, whether the corpus has it as a noun.
pub(super) fn parse(clause: &mut [Token], nouns: &[bool]) {
    for at in 0..clause.len() {
        let before = at.checked_sub(1).map(|before| &clause[before]);
        let token = &clause[at];
        let is_noun = match (token.class, before.map(|before| before.entry.kind)) {
            (WordClass::Other | WordClass::Number | WordClass::Noun, _) => continue,
            (_, Some(Kind::Determiner)) => !token.entry.is_generic,
            (WordClass::Adjective, Some(Kind::Preposition | Kind::Joiner)) => true,
            // A word straight after its subject is most likely the verb.
            (WordClass::Unknown, Some(_)) if before.is_some_and(|it| it.is_name) => false,
            (WordClass::Unknown, Some(_)) => nouns[token.term as usize],
            (WordClass::Unknown, None) => true,
            // Many nouns end like verbs, and few clauses begin with a verb.
            (WordClass::Verb, None) => {
                !token.entry.is_listed
                    && clause.get(1).is_none_or(|next| next.entry.kind != Kind::Determiner)
            }
            _ => false,
        };
        if is_noun {
            clause[at].class = WordClass::Noun;
        }
    }
    set_links(clause, |clause, at| {
        let (before, token) = (&clause[at - 1], &clause[at]);
        let describes = before.class == WordClass::Noun && token.class == WordClass::Adjective;
        joined_if(
            describes && !before.is_name || joins_nouns(clause, at) || joins_nouns(clause, at - 1),
        )
    });
}
