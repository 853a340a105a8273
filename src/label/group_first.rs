//! The default method: group the results, then name each group.

use super::builder::Settings;
use super::corpus::{Corpus, results_of};
use super::group::{Bar, group};
use super::naming::{Name, Names};
use super::phrases::{Phrases, Tally};
use super::{LabelCluster, Scored};

/// A label must be in this many of a group's results.
const MIN_FREQUENCY: usize = 2;

/// A smaller cluster can be read at a glance, and gets no children.
const MIN_PARENT: usize = 12;

/// A group with this share of the list narrows nothing down.
const NEARLY_ALL: f32 = 0.9;

/// Two groups nearly coincide when this share of the smaller is in the larger.
const COINCIDENT: f32 = 0.7;

/// How many groups are named for each cluster returned, since some merge or find no name.
const GROUPS_PER_CLUSTER: usize = 2;

/// How many of a group's names are tried before it is given up as a repeat of its relatives.
const NAMES_TRIED: usize = 30;

pub(super) fn clusters(corpus: &Corpus, settings: &Settings) -> Vec<LabelCluster> {
    let phrases = &Phrases::new(corpus, &*settings.extractor, MIN_FREQUENCY, false);
    let results = corpus.all();
    let method = GroupFirst { corpus, phrases, settings };
    let mut groups = method.groups(&results, Bar::MEANINGS);
    if groups.iter().any(|group| group.len() as f32 >= NEARLY_ALL * results.len() as f32) {
        // The query has one meaning here, so its parts make the top level.
        let parts = method.groups(&results, Bar::PARTS);
        if parts.len() > 1 {
            groups = parts;
        }
    }
    method.clusters(method.name(groups, &phrases.tally(&results), &[]), &[])
}

struct GroupFirst<'a> {
    corpus: &'a Corpus,
    phrases: &'a Phrases<'a>,
    settings: &'a Settings,
}

struct Group<'a> {
    members: Vec<Scored>,
    names: Names<'a>,
    /// Its best name that repeats no label above it, and in the end no sibling's either.
    name: Name<'a>,
}

impl Group<'_> {
    /// The name's score, which is relative to the group's size, made absolute.
    fn score(&self) -> f64 {
        self.name.score * (self.names.tally.results as f64)
    }

    fn coincides_with(&self, other: &Self) -> bool {
        let has = |result| other.members.binary_search_by_key(&result, |member| member.0).is_ok();
        let shared = self.members.iter().filter(|member| has(member.0)).count();
        shared as f32 >= COINCIDENT * self.members.len().min(other.members.len()) as f32
    }
}

impl<'a> GroupFirst<'a> {
    fn groups(&self, results: &[usize], bar: Bar) -> Vec<Vec<Scored>> {
        group(self.corpus, results, bar, GROUPS_PER_CLUSTER * self.settings.max_clusters)
    }

    /// The best of the groups, under distinct names, best first.
    fn name(&self, groups: Vec<Vec<Scored>>, list: &Tally, above: &[Name<'a>]) -> Vec<Group<'a>> {
        let mut merged: Vec<Group<'a>> = Vec::new();
        for members in groups {
            let Some(group) = self.named(members, list, above) else { continue };
            let is_twin = |other: &&mut Group<'_>| {
                group.coincides_with(other) || group.name.phrase == other.name.phrase
            };
            match merged.iter_mut().find(is_twin) {
                None => merged.push(group),
                Some(twin) => {
                    let mut members = [group.members, twin.members.clone()].concat();
                    members.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
                    members.dedup_by_key(|member| member.0);
                    if let Some(both) = self.named(members, list, above) {
                        *twin = both;
                    }
                }
            }
        }

        let best_first = |a: &Group<'_>, b: &Group<'_>| b.score().total_cmp(&a.score());
        merged.sort_by(best_first);
        let mut siblings = Vec::new();
        merged.retain_mut(|group| {
            let name = fresh_name(&group.names, above, &siblings);
            siblings.extend(name);
            name.inspect(|&name| group.name = name).is_some()
        });
        merged.sort_by(best_first);
        merged.truncate(self.settings.max_clusters);
        merged
    }

    fn named(&self, members: Vec<Scored>, list: &Tally, above: &[Name<'a>]) -> Option<Group<'a>> {
        let (results, scorer) = (results_of(&members), &*self.settings.scorer);
        let names = Names::new(self.phrases, &results, list, MIN_FREQUENCY, scorer);
        let name = fresh_name(&names, above, &[])?;
        Some(Group { members, names, name })
    }

    fn clusters(&self, groups: Vec<Group<'a>>, above: &[Name<'a>]) -> Vec<LabelCluster> {
        let clusters = groups.into_iter().map(|group| {
            let results = results_of(&group.members);
            let path = [above, &[group.name]].concat();
            let mut parts = Vec::new();
            if results.len() >= MIN_PARENT && path.len() < self.settings.depth {
                parts = self.name(self.groups(&results, Bar::PARTS), &group.names.tally, &path);
            }
            let children = if parts.len() > 1 { self.clusters(parts, &path) } else { Vec::new() };
            let label = self.phrases.spelling(group.name.phrase, &results);
            self.corpus.cluster(label, group.score(), group.members, children)
        });
        clusters.collect()
    }
}

fn fresh_name<'a>(
    names: &Names<'a>,
    above: &[Name<'_>],
    siblings: &[Name<'_>],
) -> Option<Name<'a>> {
    names.iter().take(NAMES_TRIED).find(|name| {
        !above.iter().any(|parent| name.adds_nothing_to(parent))
            && !siblings.iter().any(|sibling| name.says_the_same_as(sibling))
    })
}
