//! Text that is not about a result's subject: menus, credits, pop-ups and unrelated titles.

use super::corpus::{Case, Corpus, Token, positions};
use super::{Link, Role, WordClass};

/// Phrases from the menus and footers of sites, made of words that are harmless apart.
pub(super) const SITE_PHRASES: [&str; 13] = [
    "add to cart",
    "all rights reserved",
    "associated press",
    "log in",
    "privacy policy",
    "share on facebook",
    "share on twitter",
    "sign in",
    "sign up",
    "skip to",
    "terms and conditions",
    "terms of service",
    "terms of use",
];

/// Keeps out of labels the author of "By Ann Lee", the desk of "GLOBAL MARKETS-Shares rise", and
/// the place of "LONDON (AP)".
pub(super) fn block_credits(corpus: &mut Corpus) {
    let passages =
        corpus.texts.iter().flat_map(|text| text.passages.clone().into_iter().zip([false, true]));
    for (passage, is_snippet) in passages {
        let tokens = &corpus.tokens[passage.clone()];
        let opening = tokens.chunk_by(|_, next| !next.starts_clause).next().unwrap_or_default();
        let Some(first) = opening.first() else { continue };
        let length = if matches!(first.word(&corpus.text), "By" | "BY") {
            opening.iter().take_while(|token| token.case != Case::Lower).take(4).count()
        } else {
            let is_capitals = |token: &Token| token.case == Case::Upper;
            let is_desk = opening.len() <= 3
                && opening.iter().all(is_capitals)
                && opening.last().is_some_and(|last| {
                    (is_snippet || last.entry.is_listed) && last.bytes.len() > 4
                })
                && tokens
                    .get(opening.len())
                    .is_some_and(|next| is_snippet || next.case == Case::Capital);
            if is_desk { opening.len() } else { 0 }
        };
        corpus.tokens[passage.start..][..length].iter_mut().for_each(|token| token.blocked = true);
    }
}

/// A scraped page may have a name's pop-up run into its text: "Ann Lee Ann Mary LeeBudget vote".
/// The rest of such a clause is kept out of labels.
pub(super) fn block_pop_ups(corpus: &mut Corpus) {
    const REACH: usize = 5;
    let text = &corpus.text;
    let tokens = &mut corpus.tokens;
    let may_be_run_on = |it: &Token| it.is_name & !it.entry.is_listed & (it.link == Link::Bound);
    for at in positions(tokens, may_be_run_on) {
        // It may be in the rest of an earlier one's clause.
        if !tokens[at].is_name {
            continue;
        }
        let is_repeated = |name: &Token| {
            let rest = tokens[at].word(text).strip_prefix(name.word(text));
            name.is_name
                && name.case == Case::Capital
                && name.bytes.len() > 2
                && rest.is_some_and(|rest| rest.starts_with(char::is_uppercase))
        };
        if let Some(name) = (at.saturating_sub(REACH)..at).find(|&name| is_repeated(&tokens[name]))
        {
            let rest = tokens[at..].iter().take_while(|token| !token.starts_clause).count();
            for token in &mut tokens[name + 1..at + rest] {
                (token.role, token.class, token.link) =
                    (Role::Function, WordClass::Other, Link::Apart);
                token.is_name = false;
            }
        }
    }
}

/// An article that mentions the query far down may be about something else. Its title is read only
/// if it has the query, or shares a word with the excerpt.
pub(super) fn drop_unrelated_title(corpus: &mut Corpus, result: usize) {
    let [title, excerpt] = corpus.passages(result);
    let excerpt_has = |term| corpus.tokens[excerpt.clone()].iter().any(|token| token.term == term);
    let is_shared =
        |token: &Token| token.role == Role::Query || token.tells() && excerpt_has(token.term);
    if !corpus.tokens[title.clone()].iter().any(is_shared) {
        corpus.texts[result].passages[0] = title.end..title.end;
    }
}
