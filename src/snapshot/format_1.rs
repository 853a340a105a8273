//! Reads format 1, which stored the runtime state of the first release. These types must never
//! change. A field whose name starts with an underscore is derived state that is made again.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Contents, SavedStory, corrupt, derived, durable, read, require};
use crate::incremental::DocumentId;
use crate::tracker::ledger::NO_TIME;
use crate::tracker::{SnapshotError, StoryId};
use crate::{Language, TermId, Timestamp};

type Generations<V> = [Vec<(u64, V)>; 2];
type Ending = (Vec<u16>, usize, [u16; 8]);

/// It is followed by each [`Story`] with its articles, and then by a [`Clusterer`].
#[derive(Deserialize)]
struct Tracker<'a> {
    /// The names of the analyser, the weighting and the two policies.
    #[serde(borrow)]
    settings: Vec<&'a str>,
    /// A story's id is its cluster's plus this.
    first_story: u64,
    boilerplate: (Generations<[u16; 8]>, Generations<()>, Generations<Vec<Ending>>),
    last_change: u64,
    /// The story and digest of each frozen article, by the hash of its id.
    frozen_articles: BTreeMap<u64, (StoryId, u64)>,
    frozen_aliases: BTreeMap<StoryId, StoryId>,
    frozen_queue: Vec<Kept>,
    frozen_times: [Option<Timestamp>; 2],
    stories: usize,
    articles: usize,
    _copy_keys: usize,
}

#[derive(Deserialize)]
enum Kept {
    Article(u64),
    Alias(StoryId),
    Since(Option<Timestamp>),
}

#[derive(Deserialize)]
struct Story {
    id: StoryId,
    /// A position among the reports.
    title_report: u32,
    _review_at: u32,
    aliases: Vec<StoryId>,
    articles: usize,
}

#[derive(Deserialize)]
struct Article<'a> {
    id: &'a str,
    title: &'a str,
    source: Option<&'a str>,
    url: Option<&'a str>,
    published: Option<Timestamp>,
    language: Language,
    _copy_of: Option<&'a str>,
    document: DocumentId,
    digest: u64,
    _publisher: Option<u64>,
    arrived: Timestamp,
    _gist: ([u16; 8], u8),
    sketch: Option<([u8; 32], bool)>,
    /// The body's numbers, leading names and names.
    facts: [u64; 3],
    _address: (u64, bool),
    order: DocumentId,
    is_copy: bool,
    by_editor: bool,
    _copy_keys: u8,
}

/// It is followed by each [`Term`], each [`Member`] and each [`Cluster`], in order of id.
#[derive(Deserialize)]
struct Clusterer {
    next_document: u64,
    next_cluster: u64,
    embedding_mean: Vec<f32>,
    _embedding_count: u32,
    /// A tracker has no warm-up, so this is the length of an empty list.
    _pending: usize,
    indexes: Vec<Index>,
    clock: Clock,
    lives: BTreeMap<u64, Life>,
    _schedule: (Vec<u64>, Vec<u64>, usize, usize),
    terms: usize,
    members: usize,
    clusters: usize,
}

type Index = (Language, u32, Vec<(TermId, u32)>);

#[derive(Deserialize)]
struct Clock {
    head: Option<Timestamp>,
    /// It stands in for `i64::MIN` in a [`Life`].
    origin: Option<Timestamp>,
    _arrivals: (u64, Option<u64>),
    recent: Vec<Timestamp>,
    _dates: (Vec<i64>, Vec<i64>, Option<(usize, i64)>),
}

#[derive(Deserialize)]
struct Life {
    born_and_active: [Timestamp; 2],
    _backfill: (Option<i64>, bool),
    _turn: (u64, usize, Option<(i64, u64)>),
}

#[derive(Deserialize)]
struct Term<'a> {
    id: TermId,
    word: &'a str,
    _holders: (u32, u32),
}

#[derive(Deserialize)]
struct Member {
    id: DocumentId,
    _anchor: u64,
    words: Vec<(u32, f32)>,
    _profile: (u8, u32, f32, Option<i64>, Option<u64>),
    embedding: Option<(Box<[i8]>, f32)>,
    _decision: (Option<f32>, Option<(u64, f32)>),
}

#[derive(Deserialize)]
struct Cluster {
    id: u64,
    _members: (Vec<u32>, f32),
    edited: bool,
    apart: Vec<u64>,
}

pub(super) fn contents(mut bytes: &[u8]) -> Result<Contents<'_>, SnapshotError> {
    let bytes = &mut bytes;
    let tracker: Tracker<'_> = read(bytes)?;
    let mut stories = Vec::new();
    for _ in 0..tracker.stories {
        let story: Story = read(bytes)?;
        let articles: Vec<Article<'_>> = read_each(bytes, story.articles)?;
        stories.push((story, articles));
    }
    let mut clusterer: Clusterer = read(bytes)?;
    let terms: Vec<Term<'_>> = read_each(bytes, clusterer.terms)?;
    let mut members: Vec<Member> = read_each(bytes, clusterer.members)?;
    let clusters: Vec<Cluster> = read_each(bytes, clusterer.clusters)?;
    require(
        bytes.is_empty() && clusters.len() == stories.len(),
        "its stories and clusters differ",
    )?;

    let frozen_ids = tracker.frozen_queue.iter().filter_map(|kept| {
        Some(match *kept {
            Kept::Article(id_hash) => {
                let &(story, digest) = tracker.frozen_articles.get(&id_hash)?;
                durable::FrozenId::bare(id_hash, story, digest)
            }
            Kept::Alias(alias) => {
                durable::FrozenId::Alias { alias, story: *tracker.frozen_aliases.get(&alias)? }
            }
            Kept::Since(time) => durable::FrozenId::Since(time),
        })
    });
    let Clock { head, origin, mut recent, .. } = clusterer.clock;
    recent.sort_unstable();
    let frequencies = clusterer.indexes.drain(..);
    let first_story = tracker.first_story;
    let head = durable::Head {
        model_id: None,
        analyzer: 0,
        weighs_late: tracker.settings.get(1).is_some_and(|name| name.ends_with("Comparison")),
        first_story,
        next_story: first_story.saturating_add(clusterer.next_cluster),
        next_document: clusterer.next_document,
        last_change: tracker.last_change,
        // With too few dates for a head, the present was their lower median.
        now: head.or(recent.get(recent.len().saturating_sub(1) / 2).copied()),
        frozen_ids: frozen_ids.collect(),
        frozen_times: tracker.frozen_times,
        versions: Vec::new(),
        words: terms.into_iter().map(|term| (term.id, term.word)).collect(),
        frequencies: frequencies
            .map(|(language, documents, terms)| durable::Frequencies { language, documents, terms })
            .collect(),
        dimensions: clusterer.embedding_mean.len(),
        storylines: Default::default(),
        stories: tracker.stories,
        articles: tracker.articles,
    };
    let stories = stories.into_iter().zip(clusters).map(move |((story, articles), cluster)| {
        let life = clusterer.lives.get(&cluster.id).ok_or(corrupt("a story has no schedule"))?;
        let known = |time: Timestamp| Some(time).filter(|it| it.unix_seconds() > i64::MIN);
        let activity = life.born_and_active.map(|time| known(time).or(origin));
        migrate((story, articles), (cluster, first_story), activity, &mut members)
    });
    let (suspects, known, footers) = tracker.boilerplate;
    let boilerplate = derived::Boilerplate { suspects, known, footers, ..Default::default() };
    let derived = derived::Head { boilerplate, exact: None };
    Ok(Contents { head, derived, stories: Box::new(stories) })
}

fn migrate<'a>(
    (story, articles): (Story, Vec<Article<'a>>),
    (cluster, first_story): (Cluster, u64),
    activity: [Option<Timestamp>; 2],
    members: &mut [Member],
) -> Result<SavedStory<'a>, SnapshotError> {
    let reports = (0..articles.len()).filter(|&at| !articles[at].is_copy);
    let title_article = { reports }.nth(story.title_report as usize).unwrap_or(usize::MAX);
    // The change feed has given this title, with any prefix that it has.
    let title = articles.get(title_article).map(|article| article.title.into());
    let articles = articles.into_iter().map(|article| {
        let member = members.binary_search_by_key(&article.document, |member| member.id);
        let member = &mut members[member.or(Err(corrupt("an article has no vector")))?];
        Ok(migrate_article(article, member))
    });
    let (articles, derived) = articles.collect::<Result<_, SnapshotError>>()?;
    let story_id = |&cluster: &u64| StoryId::new(cluster.wrapping_add(first_story));
    let story = durable::Story {
        id: story.id,
        title_article,
        title,
        is_title_pinned: false,
        aliases: story.aliases,
        apart: cluster.apart.iter().map(story_id).collect(),
        edited: cluster.edited,
        activity,
        articles,
    };
    Ok((story, derived::Story { articles: derived, ..Default::default() }))
}

fn migrate_article<'a>(
    article: Article<'a>,
    member: &mut Member,
) -> (durable::Article<'a>, derived::Article) {
    let [numbers, leading_names, names] = article.facts;
    let body = derived::Body {
        sketch: article.sketch.map(|(bins, _)| derived::Sketch { bins }),
        facts: derived::Facts { numbers, leading_names, names },
        ..Default::default()
    };
    let listing = durable::Listing {
        id: article.id,
        title: article.title,
        source: article.source,
        url: article.url,
        tags: Vec::new(),
        published: article.published,
        language: article.language,
    };
    let durable = durable::Article {
        listing,
        first_published: article.published.unwrap_or(NO_TIME),
        digest: article.digest,
        // It was not stored. An unknown number is taken for the snapshot's last.
        added: u64::MAX,
        arrived: article.arrived,
        order: article.order,
        document: article.document,
        is_copy: article.is_copy,
        by_editor: article.by_editor,
        words: std::mem::take(&mut member.words),
        embedding: member.embedding.take().map(|(values, _)| values),
    };
    (durable, derived::Article { body: Some(body), ..Default::default() })
}

fn read_each<'a, T: Deserialize<'a>>(
    bytes: &mut &'a [u8],
    count: usize,
) -> Result<Vec<T>, SnapshotError> {
    (0..count).map(|_| read(bytes)).collect()
}
