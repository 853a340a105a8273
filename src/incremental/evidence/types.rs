//! What a join policy is told.

use serde::{Deserialize, Serialize};

use crate::incremental::DocumentId;

/// How alike a document and some members of a cluster are, as means over those members.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Likeness {
    /// The cosine of their words.
    pub cosine: f32,
    /// The cosine of their names alone: who and where.
    pub name_cosine: f32,
    /// The cosine of their words that are neither names nor numbers: what happened.
    pub ordinary_cosine: f32,
    /// From 0 to 1: how much better their ordinary words agree than their names and numbers do.
    /// It is high for two reports from one template, such as of different earthquakes.
    pub conflict: f32,
    /// The cosine of their embeddings, scaled so that chance for their two languages is 0 and the
    /// same is 1.
    pub embedding: f32,
    /// From 0 to 1: how much is known of `embedding`. It is 0 without embeddings, and grows as the
    /// stream shows what chance gives.
    pub embedding_trust: f32,
    /// From 0 for the same time or no dates, through 0.5 at 18 hours apart, towards 1.
    pub staleness: f32,
}

/// A cluster, or a part of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Group {
    /// How many documents it has, leaving out those that were inserted beside another, as copies are.
    pub size: usize,
    /// The mean cosine between two of them, or 0 if there is only one.
    pub cohesion: f32,
}

/// Terms that two texts share and that stand next to each other, such as an office and a full name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Phrase {
    /// Its part of the two texts' cosine.
    pub cosine: f32,
    /// The part of their cosine that is owed to names outside it that are seldom in the news.
    pub other_rare_names: f32,
    /// How many terms it has.
    pub terms: usize,
    /// The share of that cosine that is owed to names.
    pub name_share: f32,
    /// The share of a text's weight that it has as part of the title, for the text where that is less.
    pub title_share: f32,
}

/// Why a document is compared with a cluster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Question {
    /// It may join the cluster.
    #[default]
    Join,
    /// Its own cluster may merge into that one.
    Merge,
    /// It is in the cluster, and may leave it, alone or with others.
    Stay,
}

/// How a document compares with one cluster.
///
/// In a large cluster, a sample of the members stands for all: see
/// [`SearchLimits`](crate::incremental::SearchLimits). The *closest* member is the one with the
/// greatest cosine. A cluster in several languages gives evidence twice, from its members in the
/// document's language and from the others, and the better score counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Evidence {
    /// What is to be decided.
    pub question: Question,
    /// The document, and one member picked evenly. Labels for the two give an example to learn from.
    pub documents: [DocumentId; 2],
    /// Whether the members are in other languages than the document. Words are then matched by
    /// their sound, and titles are not compared.
    pub across_languages: bool,
    /// The cluster.
    pub cluster: Group,
    /// How many copies the cluster has besides.
    pub copies: usize,
    /// The group that would move with the document. It is the document alone when it arrives.
    pub own_group: Group,
    /// The mean cosine between that group and the cluster.
    pub group_cosine: f32,
    /// The document against the members.
    pub likeness: Likeness,
    /// The cosine with the cluster's centroid.
    pub centroid_cosine: f32,
    /// The cosine with the closest member.
    pub best_cosine: f32,
    /// The heaviest phrase that it shares with the closest member.
    pub phrase: Phrase,
    /// The part of `best_cosine` from terms that no more live documents have than the two groups hold.
    pub exclusive_cosine: f32,
    /// The logarithm of how many live documents have a typical one of the shared terms.
    pub log_holders: f32,
    /// From 0 to about 1: how often other live documents use its words and the closest member's. A
    /// text in the stream's everyday words matches many others by chance.
    pub echo: f32,
    /// The share of those two texts' weight that is in terms that any other live document has.
    pub repeated_share: f32,
    /// The share of their weight that is in names.
    pub name_share: f32,
    /// The lower median of the cosines, which one round-up among the members cannot raise.
    pub median_cosine: f32,
    /// How many terms it shares with the closest member.
    pub shared_terms: usize,
    /// How unlikely it is that the members have its terms by chance: for each shared term but the most
    /// telling, the logarithm of how much more frequent it is among them than outside. It is 0 unless
    /// over 1,000 clusters are live.
    pub surprise: f32,
    /// From 0 to 1: how much of its title is in the closest member, or the reverse if that is more.
    pub title_coverage: f32,
    /// From 0 to 1: how many of both titles' words the other text has, allowing for one that differs.
    pub title_wording: f32,
    /// From 0 to 1: how far its title and the closest member's each have names that the other text
    /// lacks. It is the lesser of the two shares.
    pub other_subject: f32,
    /// The same for numbers.
    pub other_numbers: f32,
    /// The share of a text's weight that is in numbers that the other lacks. It is the lesser of the two.
    pub other_figures: f32,
    /// The share of the mean cosine that is owed to members from the document's own source.
    pub same_source: f32,
    /// Days to the member nearest in time, or 0 without dates.
    pub gap_days: f32,
    /// The median of the days to each member, or 0 without dates.
    pub median_days: f32,
    /// The share of the members for which neither they nor the document have a date.
    pub undated: f32,
    /// The share of the members for which only one of the two has a date.
    pub half_dated: f32,
    /// The stream's pace: the mean days between one document's date and the next one's.
    pub pace_days: f32,
    /// What chance gives in this stream: the mean overlap with the fourth to seventh best clusters.
    /// An overlap is the cosine with the nearest member, and is less for an old one. With fewer than
    /// 20,000 documents live, it counts only the postings that the search read.
    pub background: f32,
    /// The overlap with the best of the other clusters.
    pub rival: f32,
    /// The same as `background` for [`Likeness::embedding`], among the clusters with the nearest embeddings.
    pub embedding_background: f32,
    /// The mean [`Likeness::embedding`] of the members with each other, or 0 for one member.
    pub embedding_cohesion: f32,
    /// The same for the group that would move with the document.
    pub own_embedding_cohesion: f32,
    /// The best [`Likeness::embedding`] with a member of any other cluster.
    pub embedding_rival: f32,
    /// How many distinct terms the document has.
    pub terms: usize,
    /// How many the members have, on average.
    pub member_terms: f32,
    /// How many documents are in live clusters.
    pub live_documents: usize,
    /// How many of them are in the document's language.
    pub live_in_language: usize,
    /// How many clusters are live.
    pub live_clusters: usize,
}

/// How two groups compare, when they may be merged or split.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GroupEvidence {
    /// The group with fewer documents.
    pub smaller: Group,
    /// The other group.
    pub larger: Group,
    /// The policy's mean score for up to six members of the smaller group, against the larger.
    pub score: f32,
    /// The likeness that gave the best of those scores.
    pub likeness: Likeness,
}
