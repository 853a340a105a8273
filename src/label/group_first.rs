//! The default method: group the results, then name each group.

use super::builder::Settings;
use super::corpus::{Corpus, results_of};
use super::group::{Bar, CoreBar, Space};
use super::naming::{Name, Names};
use super::phrases::{Phrases, Tally};
use super::{LabelCluster, Scored, wording};

/// A label must be in this many of a group's results.
const MIN_FREQUENCY: usize = 2;

/// Among this many results, two share a word by chance.
const CROWD: usize = 30;

/// A smaller cluster can be read at a glance, and gets no children.
const MIN_PARENT: usize = 12;

/// The most children of one cluster.
const MAX_CHILDREN: usize = 6;

/// The query is taken to have one meaning in a list of whole articles, if a group has this share of the list, or if the
/// [overlap](Space::overlap) of the groups is greater than this.
const NEARLY_ALL: f32 = 0.9;
const MAX_OVERLAP: f32 = 0.12;

/// Two groups nearly coincide when this share of the smaller is in the larger.
const COINCIDENT: f32 = 0.7;

/// How many groups are named for each cluster returned, since some merge or find no name.
const GROUPS_PER_CLUSTER: usize = 2;

/// The fewest groups that are looked at, however few clusters are wanted.
const MIN_GROUPS: usize = 12;

/// How many of a group's names are looked at.
const NAMES_TRIED: usize = 20;

/// One plain word names a part of a meaning only if the part has this share of the word's results.
const OWN_SHARE: f32 = 0.6;

/// A phrase that is in none of a part's titles names it only if this many of its results have it.
const MIN_WITHOUT_TITLE: usize = 4;

/// A part's name has at least this share of the score of its best phrase.
const MIN_OF_BEST: f64 = 0.4;

/// The most clusters that are made from one group.
const MAX_SPLITS: usize = 4;

/// A meaning of the query with this many results is large. Its label may have several phrases.
const MIN_LARGE: usize = 8;

/// A name that this share of a cluster has is enough as its label.
const ENOUGH_COVER: f32 = 0.7;

/// Phrases are added to a label only up to this many words.
const LABEL_WORDS: usize = 4;

/// The share of the first phrase's score that a further one needs.
const FURTHER_SCORE: f64 = 0.4;

pub(super) fn clusters(corpus: &Corpus, settings: &Settings) -> Vec<LabelCluster> {
    let phrases = &Phrases::new(corpus, &*settings.extractor, MIN_FREQUENCY, false);
    let results = corpus.all();
    let list = &phrases.tally(&results);
    let space = &Space::new(corpus, &results);
    // Headlines that share words are about one subject, which is narrower than a meaning.
    let has_only_titles = corpus.texts.iter().all(|text| text.passages[1].is_empty());
    let mut top =
        Level { phrases, settings, space, list, above: &[], depth: 1, has_parts: has_only_titles };
    let mut groups = space.groups(Bar::MEANINGS, top.max_groups());
    let is_nearly_all = |group: &Vec<_>| group.len() as f32 >= NEARLY_ALL * results.len() as f32;
    let articles = corpus.texts.iter().filter(|text| text.is_article).count();
    if 2 * articles > results.len()
        || groups.iter().any(is_nearly_all)
        || space.overlap(&groups) > MAX_OVERLAP
    {
        let parts = space.groups(Bar::PARTS, top.max_groups());
        if parts.len() > 1 {
            (groups, top.has_parts) = (parts, true);
        }
    }
    top.clusters(groups)
}

/// The top level of the tree, or the children of one cluster.
struct Level<'a> {
    phrases: &'a Phrases<'a>,
    settings: &'a Settings,
    /// The results being divided, and their phrases.
    space: &'a Space<'a>,
    list: &'a Tally,
    /// The phrases of the labels on the way here.
    above: &'a [Name<'a>],
    /// 1 at the top.
    depth: usize,
    /// Whether the clusters are parts of one meaning of the query, and not whole meanings.
    has_parts: bool,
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
        self.name.score * self.names.tally.results as f64
    }

    fn coincides_with(&self, other: &Self) -> bool {
        let has = |result| other.members.binary_search_by_key(&result, |member| member.0).is_ok();
        let shared = self.members.iter().filter(|member| has(member.0)).count();
        shared as f32 >= COINCIDENT * self.members.len().min(other.members.len()) as f32
    }
}

impl<'a> Level<'a> {
    fn max_clusters(&self) -> usize {
        self.settings.max_clusters.min(if self.depth == 1 { usize::MAX } else { MAX_CHILDREN })
    }

    fn max_groups(&self) -> usize {
        (GROUPS_PER_CLUSTER * self.max_clusters()).max(MIN_GROUPS)
    }

    fn clusters(&self, groups: Vec<Vec<Scored>>) -> Vec<LabelCluster> {
        let groups = self.best_under_distinct_names(self.merge_twins(groups));
        let mut taken: Vec<_> = groups.iter().map(|group| group.name).collect();
        let clusters = groups.into_iter().map(|group| {
            let names = self.label(&group, &mut taken);
            let results = results_of(&group.members);
            let spellings = names.iter().map(|name| group.names.spelling(name));
            let label = spellings.collect::<Vec<_>>().join(", ");
            let children = self.children(&results, &group.names.tally, &names);
            self.phrases.corpus.cluster(&label, group.score(), group.members, children)
        });
        clusters.collect()
    }

    fn children(&self, results: &[usize], list: &Tally, label: &[Name<'_>]) -> Vec<LabelCluster> {
        if results.len() < MIN_PARENT || self.depth == self.settings.depth {
            return Vec::new();
        }
        let above = &[self.above, label].concat();
        let space = &Space::new(self.phrases.corpus, results);
        let below = Level { space, list, above, depth: self.depth + 1, has_parts: true, ..*self };
        let mut parts = space.groups(Bar::PARTS, below.max_groups());
        parts.retain(|part| (part.len() as f32) < COINCIDENT * results.len() as f32);
        Some(below.clusters(parts)).filter(|children| children.len() > 1).unwrap_or_default()
    }

    /// Names the groups, and joins those that nearly coincide or want the same name.
    fn merge_twins(&self, groups: Vec<Vec<Scored>>) -> Vec<Group<'a>> {
        let mut merged: Vec<Group<'a>> = Vec::new();
        for group in groups.into_iter().flat_map(|members| self.focused(members)) {
            let Some(twin) = merged.iter_mut().find(|other| {
                group.name.phrase == other.name.phrase || group.coincides_with(other)
            }) else {
                merged.push(group);
                continue;
            };
            let mut members = [group.members, twin.members.clone()].concat();
            members.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
            members.dedup_by_key(|member| member.0);
            if let Some(both) = self.named(members) {
                *twin = both;
            }
        }
        merged
    }

    /// Names a group, less the members that the name does not describe. Those are named in turn.
    fn focused(&self, mut members: Vec<Scored>) -> Vec<Group<'a>> {
        let mut groups = Vec::new();
        while groups.len() < MAX_SPLITS
            && let Some(group) = self.named(members)
        {
            let has_name = |result| self.phrases.is_in(group.name.part, result);
            let bar = match group.members.len() {
                _ if self.has_parts => CoreBar::PART,
                ..MIN_LARGE => CoreBar::SMALL_MEANING,
                _ => CoreBar::LARGE_MEANING,
            };
            let [kept, rest] = self.space.around_core(&group.members, has_name, bar);
            groups.extend(if rest.is_empty() { Some(group) } else { self.named(kept) });
            members = rest;
        }
        groups
    }

    /// The better of two groups keeps a name that both want.
    fn best_under_distinct_names(&self, mut groups: Vec<Group<'a>>) -> Vec<Group<'a>> {
        let best_first = |a: &Group<'_>, b: &Group<'_>| b.score().total_cmp(&a.score());
        groups.sort_by(best_first);
        let mut siblings = Vec::new();
        groups.retain_mut(|group| {
            let name = self.fit_names(&group.names).find(|name| name.differs_from(&siblings));
            siblings.extend(name);
            name.inspect(|&name| group.name = name).is_some()
        });
        groups.sort_by(best_first);
        groups.truncate(self.max_clusters());
        groups
    }

    /// A group's name. If that is one plain word, or too few members have it, and the group is a
    /// whole meaning of the query, further names follow it: "planet, orbit, Sun".
    fn label(&self, group: &Group<'a>, taken: &mut Vec<Name<'a>>) -> Vec<Name<'a>> {
        let cover = group.name.frequency as f32 / group.names.tally.results as f32;
        let is_enough = self.has_parts
            || group.members.len() < MIN_LARGE
            || group.name.weight >= wording::SPECIFIC && cover >= ENOUGH_COVER;
        let most = if is_enough { 1 } else { self.settings.max_phrases };

        let mut label = vec![group.name];
        let mut words = group.name.tokens.len();
        for name in self.fit_names(&group.names) {
            if label.len() == most || name.score < FURTHER_SCORE * group.name.score {
                break;
            }
            if words + name.tokens.len() <= LABEL_WORDS
                && name.frequency > MIN_FREQUENCY
                && name.differs_from(taken)
                && !label.iter().any(|own| name.shares_a_word_with(own))
            {
                words += name.tokens.len();
                label.push(name);
                taken.push(name);
            }
        }
        label
    }

    fn named(&self, members: Vec<Scored>) -> Option<Group<'a>> {
        let (results, scorer) = (results_of(&members), &*self.settings.scorer);
        let mut names = Names::new(self.phrases, &results, self.list, MIN_FREQUENCY, scorer);
        if self.is_strict() {
            names.stress_wording();
        }
        let name = self.fit_names(&names).next()?;
        Some(Group { members, names, name })
    }

    fn is_crowd(&self) -> bool {
        self.phrases.corpus.texts.len() >= CROWD
    }

    /// "music" can name one meaning of a query, but "government" names no part of the news.
    fn is_strict(&self) -> bool {
        self.has_parts && self.is_crowd()
    }

    /// The best names that read well, repeat no label above and are unlikely to be there by chance.
    /// A group that has none is held together by chance words, and is better left unclustered.
    fn fit_names(&self, names: &Names<'a>) -> impl Iterator<Item = Name<'a>> {
        let is_convincing = |name: &Name<'_>| {
            name.frequency > MIN_FREQUENCY
                || 2 * name.frequency >= names.tally.results
                    && (name.tokens.len() > 1 || !self.is_crowd())
        };
        let reads_well = |name: &Name<'_>| {
            name.weight > wording::POOR && (!self.is_strict() || self.names_a_subject(name, names))
        };
        let is_new =
            |name: &Name<'_>| !self.above.iter().any(|parent| name.adds_nothing_to(parent));
        names.iter().take(NAMES_TRIED).filter(is_convincing).filter(is_new).filter(reads_well)
    }

    /// Whether a name says what a part is about, and is not just something that its texts mention.
    fn names_a_subject(&self, name: &Name<'_>, names: &Names<'a>) -> bool {
        let is_own = || name.frequency as f32 >= OWN_SHARE * self.list.frequency(name.part) as f32;
        let is_subject = if wording::is_proper(name.tokens) {
            true
        } else if name.weight < wording::SPECIFIC && wording::is_one_word(name.tokens) {
            is_own() && names.is_in_a_title(name)
        } else {
            name.frequency >= MIN_WITHOUT_TITLE || names.is_in_a_title(name)
        };
        is_subject && name.weight > wording::VAGUE && name.score >= MIN_OF_BEST * names.best_score()
    }
}
