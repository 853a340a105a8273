//! From a document to its candidate clusters, each with its evidence and its score.

use std::ops::Range;

use super::compare::{Comparer, Dot, embedding_likeness, likeness, staleness};
use super::scene::Scene;
use super::search::{Lead, Searcher};
use super::store::{Decision, Profile};
use super::{Evidence, Match, WeighAt};
use crate::slab::Slot;

/// Which leads, counted from the best, show what chance gives. Better ones may be real matches.
const BACKGROUND: Range<usize> = 3..LEADS;
const LEADS: usize = 7;
/// In a pruned search, a lead with less than this share of the best one's overlap is let go.
const HOPELESS: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub cluster: Slot,
    pub evidence: Evidence,
    pub score: f32,
    /// Where its sampled members' cosines start in [`Ranker::cosines`].
    pub cosines: usize,
}

/// Reused buffers for ranking clusters, and the result for the last document ranked.
#[derive(Clone, Debug, Default)]
pub(super) struct Ranker {
    searcher: Searcher,
    pub comparer: Comparer,
    /// Best first.
    pub candidates: Vec<Candidate>,
    /// The candidates again, as a policy and a caller see them.
    pub matches: Vec<Match>,
    pub cosines: Vec<f32>,
    /// One for each sampled member, to take a median of.
    values: Vec<f32>,
}

impl Ranker {
    /// The cluster that a document should join, if any, and the record of why.
    pub fn decide(
        &mut self,
        scene: Scene<'_>,
        profile: &Profile,
        terms: usize,
    ) -> (Option<Candidate>, Decision) {
        let count = scene.settings.search.candidates;
        self.rank(scene, profile, terms, count, true);
        let passed = self.matches.iter().take_while(|found| found.score > found.threshold).count();
        let choose = || scene.settings.join.choose(&self.matches[..passed]).min(passed - 1);
        let chosen = (passed > 0).then(choose);
        let runner_up = self.matches.get(usize::from(chosen == Some(0)));
        let chosen = chosen.map(|position| self.candidates[position]);
        let decision = Decision {
            score: chosen.map(|chosen| chosen.score),
            runner_up: runner_up.map(|other| (other.cluster, other.score)),
        };
        (chosen, decision)
    }

    /// Scores up to `count` clusters. A decision can skip those with no hope; a question wants them.
    pub fn rank(
        &mut self,
        scene: Scene<'_>,
        profile: &Profile,
        terms: usize,
        count: usize,
        skips_hopeless: bool,
    ) {
        self.searcher.search(scene.store, profile, scene.settings.search, count.max(LEADS));
        let overlap =
            |position| self.searcher.leads.get(position).map_or(0.0, |lead: &Lead| lead.overlap);
        let best = overlap(0);
        let background = BACKGROUND.map(overlap).sum::<f32>() / BACKGROUND.len() as f32;

        let others = self.searcher.leads.iter().take(BACKGROUND.end).skip(BACKGROUND.start);
        let others = others.map(|lead| scene.profile(lead.nearest));
        let embedding_background = embedding_likeness(scene, [profile].into_iter(), others).0;

        self.candidates.clear();
        self.cosines.clear();
        self.comparer.add(scene, profile);
        for position in 0..count.min(self.searcher.leads.len()) {
            let lead = self.searcher.leads[position];
            if skips_hopeless && count < LEADS && lead.overlap < HOPELESS * best {
                break;
            }
            let late_cosine = (scene.settings.weigh_at == WeighAt::Comparison)
                .then(|| self.comparer.late_centroid_cosine(scene, lead.cluster));
            if skips_hopeless
                && late_cosine.is_some_and(|cosine| !scene.settings.join.could_join(cosine))
            {
                continue;
            }
            let cosines = self.cosines.len();
            let evidence = Evidence {
                background,
                embedding_background,
                terms,
                ..self.compare(scene, profile, lead, late_cosine)
            };
            // `max` turns a user's NaN into the worst score.
            let score = scene.settings.join.score(&evidence).max(f32::MIN);
            self.candidates.push(Candidate { cluster: lead.cluster, evidence, score, cosines });
        }
        self.comparer.clear(profile);
        self.candidates.sort_by(|a, b| b.score.total_cmp(&a.score));

        let threshold = scene.settings.join.threshold();
        self.matches.clear();
        self.matches.extend(self.candidates.iter().map(|&Candidate { cluster, score, .. }| {
            Match { cluster: scene.store.clusters[cluster].id, score, threshold }
        }));
    }

    /// The evidence that one cluster gives by itself, on the document in the comparer.
    #[inline]
    fn compare(
        &mut self,
        scene: Scene<'_>,
        profile: &Profile,
        lead: Lead,
        late_cosine: Option<f32>,
    ) -> Evidence {
        let cluster = scene.store.clusters[lead.cluster].group();
        let sample = scene.sample(lead.cluster);
        let (mut total, mut stale, mut same_source) = (Dot::default(), 0.0, 0.0);
        let mut best_cosine = 0.0_f32;
        self.values.clear();
        for &member in &sample {
            let member = scene.profile(member);
            let (dot, days) = (self.comparer.dot(scene, member), profile.days_from(member));
            self.cosines.push(dot.all);
            total += dot;
            stale += dot.all * staleness(days);
            if profile.source.is_some() && profile.source == member.source {
                same_source += dot.all;
            }
            best_cosine = best_cosine.max(dot.all);
            self.values.push(days);
        }
        let gap_days = self.values.iter().copied().fold(f32::MAX, f32::min);
        // With dates by the day, or none, they are often all the same.
        let is_one_day = self.values.iter().all(|&days| days == gap_days);
        let median_days = if is_one_day { gap_days } else { lower_median(&mut self.values) };
        self.values.copy_from_slice(&self.cosines[self.cosines.len() - sample.len()..]);
        // What the caller has put together need not be alike, so there half may not match.
        let median_cosine = match scene.store.clusters[lead.cluster].edited {
            true => total.all / sample.len() as f32,
            false => lower_median(&mut self.values),
        };
        if sample.len() < cluster.size {
            best_cosine =
                best_cosine.max(self.comparer.dot(scene, scene.profile(lead.nearest)).all);
        }
        let share = |part: f32| part / total.all.max(f32::MIN_POSITIVE);
        let likeness = likeness(scene, [profile].into_iter(), &sample, total, share(stale));
        let centroid_cosine = late_cosine.unwrap_or_else(|| {
            // The mean of unit vectors has a length that their cohesion gives.
            let square = cluster.cohesion + (1.0 - cluster.cohesion) / cluster.size as f32;
            (likeness.cosine / square.sqrt()).min(1.0)
        });
        let same_source = share(same_source);
        Evidence {
            cluster,
            likeness,
            centroid_cosine,
            best_cosine,
            median_cosine,
            gap_days,
            median_days,
            other_subject: self.comparer.other_subject(profile, scene.profile(lead.nearest)),
            shared_terms: self.comparer.shared_terms(scene.profile(lead.nearest)),
            live_documents: scene.store.member_slots.len(),
            same_source,
            ..Evidence::default()
        }
    }
}

/// There must be a value, and none may be negative.
fn lower_median(values: &mut [f32]) -> f32 {
    match *values {
        [only] => only,
        [a, b] => a.min(b),
        [a, b, c] => a.min(b).max(a.max(b).min(c)),
        [a, b, c, d] => a.min(b).max(c.min(d)).min(a.max(b).min(c.max(d))),
        _ => *values.select_nth_unstable_by_key((values.len() - 1) / 2, |value| value.to_bits()).1,
    }
}
