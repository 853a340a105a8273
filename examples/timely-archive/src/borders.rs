//! Joining the stories that cross a border.
//!
//! Two workers cluster the articles before a border, and the later one's tracker has matched its
//! own articles to them. So no text is compared here: stories are joined by the articles they share.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize, Serializer};

use crate::span::Placed;
use crate::spans::Spans;

/// A story id that is unique across workers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GlobalStory {
    pub worker: usize,
    pub story: u64,
}

impl GlobalStory {
    pub fn as_text<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{}-{}", self.worker, self.story))
    }
}

type Link = (GlobalStory, GlobalStory);

/// Tells each later worker where this one put the articles that it replayed, by their offsets.
pub fn hand_on(placed: &Placed, spans: &Spans, send: &mut dyn FnMut(usize, (u64, GlobalStory))) {
    for article in &placed.own {
        spans
            .of(article.time)
            .1
            .for_each(|follower| send(follower, (article.offset, article.story)));
    }
}

/// Links each of this worker's stories that spans its border to the earlier worker's story that
/// has most of its replayed articles, and to any other that it has most of.
pub fn links(placed: &Placed, handed_on: Vec<(u64, GlobalStory)>) -> Vec<Link> {
    let theirs: HashMap<_, _> = handed_on.into_iter().collect();
    let mut shared: BTreeMap<Link, usize> = BTreeMap::new();
    let mut sizes: HashMap<GlobalStory, usize> = HashMap::new();
    for article in &placed.replayed {
        let earlier = theirs[&article.offset];
        *shared.entry((earlier, article.story)).or_default() += 1;
        [earlier, article.story]
            .into_iter()
            .for_each(|story| *sizes.entry(story).or_default() += 1);
    }
    let continued: HashSet<_> = placed.own.iter().map(|article| article.story).collect();
    shared.retain(|(earlier, ours), count| {
        continued.contains(ours) && 2 * *count > sizes[earlier].min(sizes[ours])
    });
    shared.into_keys().collect()
}

/// For each linked story, an earlier one that it is part of.
pub struct Joins(HashMap<GlobalStory, GlobalStory>);

impl Joins {
    pub fn new(links: Vec<Link>) -> Self {
        let mut joins = Self(HashMap::new());
        for (a, b) in links {
            let (a, b) = (joins.resolve(a), joins.resolve(b));
            if a != b {
                joins.0.insert(a.max(b), a.min(b));
            }
        }
        joins
    }

    /// The earliest id of all that a story is joined to, whatever order the links came in.
    pub fn resolve(&self, mut story: GlobalStory) -> GlobalStory {
        while let Some(&earlier) = self.0.get(&story) {
            story = earlier;
        }
        story
    }
}
