//! Every fitted number, and the scores made from them. docs/storylines.md says how they were chosen.

use super::overlap::Overlap;
use crate::Term;
use crate::math::fast_ln;

/// What the signature that a story has counts for, against a new report's.
pub(super) const OLDER_REPORTS: f32 = 1.2;
/// A storyline with no more votes than this is not compared. One story can give at most 1.
pub(super) const LEAST_VOTES: f32 = 0.15;
/// If a story's score for a second storyline is above this, the two storylines are compared.
pub(super) const NEAR_MISS: f32 = -0.1;
/// The share of a summary that is kept when a story is added to it. A summary that forgets faster
/// drifts, and takes in the next saga that has the same people.
pub(super) const KEPT_PER_STORY: f32 = 0.998;

/// The share of a summary that is kept after some days with no story.
pub(super) fn kept_after(days: f32) -> f32 {
    (1.0 + 0.002 * days).recip()
}

/// How much a document uses a term. The title and the first lines count most.
#[inline]
pub(super) fn uses(term: &Term) -> f32 {
    // A deserialised document may hold any number.
    let prominence = if (0.0..1e6).contains(&term.prominence) { term.prominence } else { 0.0 };
    5.0 * f32::from(term.title_count) + 0.5 * f32::from(term.body_count) + prominence
}

/// An IDF with a floor and a ceiling. The terms that name a storyline recur, so the rarest must not drown them.
#[inline]
pub(super) fn rarity(frequency: f32, documents: f32) -> f32 {
    fast_ln((documents + 15.0) / (frequency + 0.5)).clamp(0.0, 5.15) + 0.6
}

/// A factor for the kind of a term, which is negative for a name. Capitalised words in a run are
/// often one name, which must not count as several.
#[inline]
pub(super) fn kind(term: &Term, is_capitalised: bool, is_in_run: bool) -> f32 {
    // In lower case; capitalised; capitalised in a run.
    const WORD: [f32; 3] = [1.0, 1.27, 1.07];
    const UNCOMMON_WORD: [f32; 3] = [1.12, -1.42, -1.19];
    const NUMBER: [f32; 3] = [0.88; 3];
    static KINDS: [[f32; 3]; 4] = [WORD, UNCOMMON_WORD, NUMBER, NUMBER];
    let row = usize::from(term.is_name) + 2 * usize::from(term.is_number);
    KINDS[row][usize::from(is_capitalised) + usize::from(is_in_run)]
}

/// 0 for the same day, a half at 30 days, and never quite 1.
fn distance(days: f32) -> f32 {
    days / (days + 30.0)
}

/// What is known about a story and a storyline that it might join.
pub(super) struct JoinEvidence {
    pub overlap: Overlap,
    /// How much of the story's own signature is names.
    pub name_share: f32,
    /// The votes that the storyline got through stories other than its closest.
    pub further_votes: f32,
    pub days: f32,
}

impl JoinEvidence {
    /// Above 0 if the story belongs in the storyline.
    ///
    /// A person or a country is not a storyline, so a match on one term or on names alone counts
    /// for less. Half of the penalty on names is returned in proportion to the story's names, as
    /// some languages and styles capitalise far more words than others. A match on none of
    /// the story's names counts for less too: it may be on a stock phrase such as "death toll rises".
    ///
    /// A large storyline gets many votes by chance. They count only in proportion to the overlap,
    /// or it would attract more stories the more it had, and swallow the stream.
    pub fn score(&self) -> f32 {
        let Overlap { total, largest, names } = self.overlap;
        total - 0.13 * largest - 0.28 * (names - 0.5 * self.name_share * total)
            + 0.32 * self.further_votes.min(2.5 * total)
            - 0.16 * distance(self.days)
            - if self.overlap.is_one_term() { 0.05 } else { 0.0 }
            - if names > 0.0 { 0.0 } else { 0.06 * (4.0 * self.name_share).min(1.0) }
            - 0.22
    }
}

/// Whether two storylines are one. Loose storylines look alike without being related, so they
/// must overlap more. So must storylines that both have names, and share almost none.
pub(super) fn should_merge(
    overlap: Overlap,
    cohesions: [f32; 2],
    have_names: bool,
    days: f32,
) -> bool {
    let cohesion = (cohesions[0] * cohesions[1]).sqrt().sqrt();
    let other_names = if have_names && overlap.names < 0.02 { 0.055 } else { 0.0 };
    (overlap.total - 0.2 * overlap.largest) * cohesion - 0.24 * distance(days) - other_names > 0.135
}

/// Whether two storylines in different languages are one, given how many sounds they share and the
/// cosine of their sounds' counts. Two shared sounds may be no more than a person's name.
pub(super) fn sounds_alike(shared: usize, cosine: f32, days: f32) -> bool {
    shared > 2 && cosine - 0.1 * distance(days) > 0.35
}

/// Above 0 if a story is a good one to read before another of its storyline.
pub(super) fn follows_score(overlap: Overlap) -> f32 {
    overlap.total - 0.5 * overlap.largest - 0.2 * overlap.names - 0.28
}
