//! From a document to its candidate clusters, each with its evidence and its score.

use std::ops::Range;

use super::compare::{Comparer, Dot, embedding_likeness, likeness, staleness};
use super::leads::{LEADS, Lead};
use super::scene::Scene;
use super::search::Searcher;
use super::store::{Decision, Profile};
use super::{Evidence, Match, WeighAt};
use crate::math::lower_median;
use crate::slab::Slot;

/// Which leads, counted from the best, show what chance gives. Better ones may be real matches.
const BACKGROUND: Range<usize> = 3..LEADS;
/// How many leads of a rough search are measured exactly, to find the best among them.
const ROUGH_LEADS: usize = 16;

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
    /// To each sampled member of the cluster being compared.
    days: Vec<f32>,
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
        self.comparer.add(scene, profile);
        self.find_leads(scene, profile, count);
        let overlap = |position| {
            self.searcher.found.leads.get(position).map_or(0.0, |lead: &Lead| lead.overlap)
        };
        let background = BACKGROUND.map(overlap).sum::<f32>() / BACKGROUND.len() as f32;
        let least_overlap = scene.settings.search.least_overlap(overlap(0), background);

        let others = self.searcher.found.leads.iter().take(BACKGROUND.end).skip(BACKGROUND.start);
        let others = others.map(|lead| scene.profile(lead.nearest));
        let embedding_background = embedding_likeness(scene, [profile].into_iter(), others).0;

        self.candidates.clear();
        self.cosines.clear();
        let is_late = scene.settings.weigh_at == WeighAt::Comparison;
        if is_late && skips_hopeless {
            self.comparer.note_late_dots(scene, profile);
        }
        for position in 0..count.min(self.searcher.found.leads.len()) {
            let lead = self.searcher.found.leads[position];
            if skips_hopeless && position > 0 && lead.overlap < least_overlap {
                break;
            }
            if is_late && skips_hopeless && self.comparer.rules_out(scene, lead.cluster) {
                continue;
            }
            let late_cosine =
                is_late.then(|| self.comparer.late_centroid_cosine(scene, lead.cluster));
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

    /// Shortlists at least `count` clusters, if there are as many, for the document in the comparer.
    #[inline]
    fn find_leads(&mut self, scene: Scene<'_>, profile: &Profile, count: usize) {
        let Scene { store, settings, .. } = scene;
        let is_rough = settings.search.is_rough(store.member_slots.len());
        let count = count.max(if is_rough { ROUGH_LEADS } else { LEADS });
        self.searcher.search(store, profile, settings.search, count);
        if is_rough {
            let dot = |member| self.comparer.dot(scene, scene.profile(member)).all;
            self.searcher.found.rescore((store, profile), dot);
        }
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
        let (mut best_cosine, mut gap_days) = (0.0_f32, f32::MAX);
        self.days.clear();
        for &member in &sample {
            let member = scene.profile(member);
            let (dot, days) = (self.comparer.dot(scene, member), profile.days_from(member));
            self.cosines.push(dot.all);
            self.days.push(days);
            total += dot;
            stale += dot.all * staleness(days);
            let is_same_source = profile.source.is_some() & (profile.source == member.source);
            same_source += dot.all * f32::from(is_same_source);
            (best_cosine, gap_days) = (best_cosine.max(dot.all), gap_days.min(days));
        }
        let median_days = lower_median(&self.days);
        // What the caller has put together need not be alike, so there half may not match.
        let median_cosine = match scene.store.clusters[lead.cluster].edited {
            true => total.all / sample.len() as f32,
            false => lower_median(&self.cosines[self.cosines.len() - sample.len()..]),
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
            live_clusters: scene.store.cluster_slots.len(),
            same_source,
            ..Evidence::default()
        }
    }
}
