//! Visits chosen words, each in its clause.
//!
//! Most rules apply to few words, and a clause has only a few. So finding those words in one pass
//! over many texts is much faster than testing each word of each clause.

use std::ops::Range;

use crate::label::corpus::{Token, positions};

/// Some whole passages, with the clause that each token is in.
pub(super) struct Clauses<'a> {
    tokens: &'a mut [Token],
    bounds: Vec<Range<usize>>,
}

impl<'a> Clauses<'a> {
    pub fn of(tokens: &'a mut [Token]) -> Self {
        let mut bounds = vec![0..0; tokens.len()];
        let (mut start, mut end) = (0, tokens.len());
        for (at, (token, clause)) in tokens.iter().zip(&mut bounds).enumerate() {
            start = std::hint::select_unpredictable(token.starts_clause, at, start);
            clause.start = start;
        }
        for (at, (token, clause)) in tokens.iter().zip(&mut bounds).enumerate().rev() {
            clause.end = end;
            end = std::hint::select_unpredictable(token.starts_clause, at, end);
        }
        Self { tokens, bounds }
    }

    /// Gives each word that `passes`, in order, as its clause and its position there. All are
    /// tested before any is visited.
    #[inline]
    pub fn each(
        &mut self,
        passes: impl Fn(&Token) -> bool,
        visit: impl FnMut(&mut [Token], usize),
    ) {
        self.visit(positions(self.tokens, passes), visit);
    }

    /// The same for each word that passes together with the word before it in its clause.
    #[inline]
    pub fn each_after(
        &mut self,
        passes: impl Fn(&Token, &Token) -> bool,
        visit: impl FnMut(&mut [Token], usize),
    ) {
        let mut before = self.tokens.first();
        let chosen = positions(self.tokens, |token| {
            before.replace(token).is_some_and(|before| !token.starts_clause & passes(before, token))
        });
        self.visit(chosen, visit);
    }

    #[inline]
    fn visit(&mut self, chosen: Vec<usize>, mut visit: impl FnMut(&mut [Token], usize)) {
        for at in chosen {
            let clause = self.bounds[at].clone();
            visit(&mut self.tokens[clause.clone()], at - clause.start);
        }
    }
}
