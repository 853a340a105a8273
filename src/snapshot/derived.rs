//! The derived part of a snapshot: [`LAYOUT`], a [`Head`], and then a [`Story`] for each durable one.
//!
//! A release that does not know the layout skips all of it, so these types may change freely.

use serde::{Deserialize, Serialize};

use super::schedule::Schedule;
use crate::incremental::lifetime::schedule;
use crate::incremental::{ClusterId, DocumentId, embedding, pace};
use crate::text::boilerplate::{self, Ending, Recent, Repost, Tally};
use crate::text::gist;
use crate::tracker::{marks, samples, sketch};
use crate::{Language, SourceId, Timestamp};

/// Raise it with any change to a type here, or to what a value means.
pub(super) const LAYOUT: u32 = 7;

/// Declares the stored form of a runtime struct, with conversions both ways. A field that is added
/// to only one of the two does not compile.
macro_rules! stored {
    ($name:ident for $($runtime:ident)::+ { $($field:ident: $type:ty),* $(,)? }) => {
        #[derive(Clone, Default, Serialize, Deserialize)]
        pub(super) struct $name { $(pub $field: $type),* }

        impl From<$($runtime)::+> for $name {
            fn from($($runtime)::+ { $($field),* }: $($runtime)::+) -> Self {
                Self { $($field: $field.into()),* }
            }
        }

        impl From<$name> for $($runtime)::+ {
            fn from($name { $($field),* }: $name) -> Self {
                Self { $($field: $field.into()),* }
            }
        }
    };
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Head {
    /// It is learned from bodies, which are not stored, so a rebuild keeps it if it can be read.
    pub boilerplate: Boilerplate,
    pub exact: Option<Exact>,
}

/// What only an exact restore uses.
#[derive(Serialize, Deserialize)]
pub(super) struct Exact {
    pub schedule: Schedule,
    pub pace: Pace,
    /// The mean of all the embeddings, and of each language's.
    pub embeddings: (Mean, Vec<(Option<Language>, Mean)>),
    /// For each word, how many of its oldest holders the inverted index has dropped.
    pub unlisted: Vec<u32>,
    pub storylines: super::storylines::Derived,
    /// For each word, the document that its spelling is from.
    pub spellers: Vec<u32>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Story {
    pub cohesion: f32,
    pub life: Life,
    pub articles: Vec<Article>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Article {
    /// A rebuild keeps this too, if it can be read. It uses nothing else here.
    pub body: Option<Body>,
    pub address: u64,
    pub address_is_reused: bool,
    pub copy_keys: u8,
    pub gist: Gist,
    pub publisher: Option<(SourceId, u32, u32)>,
    /// Its place among its cluster's members.
    pub joined: u32,
    pub anchor: DocumentId,
    pub decision: (Option<f32>, Option<(ClusterId, f32)>),
    /// The role of each of its words.
    pub roles: Vec<u8>,
    pub length: u16,
    /// Each sound's key and weight, and whether it is a name's.
    pub sounds: Option<Vec<(u32, f32, bool)>>,
    pub embedding_sides: Option<[u16; 32]>,
    pub time: Option<Timestamp>,
}

/// What copies of a body are recognised by.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Body {
    pub sketch: Option<Sketch>,
    pub facts: Facts,
    pub samples: Samples,
    pub key: u32,
}

stored!(Sketch for sketch::Sketch { bins: [u8; 32] });
stored!(Samples for samples::Samples { runs: [u16; 12], length: u16 });
stored!(Facts for marks::Facts { numbers: u64, leading_names: u64, names: u64 });
stored!(Pace for pace::Pace { days: f32, gaps: f32, last: Option<Timestamp> });
stored!(Mean for embedding::Mean { values: Vec<f32>, count: u32 });
stored!(Gist for gist::Gist { terms: [u16; 8], in_title: u8 });
stored!(Life for schedule::Life {
    born: i64,
    active: i64,
    date: Option<Timestamp>,
    in_past: bool,
    arrival: u64,
    size: u32,
    queued: Option<schedule::Turn>,
});
/// The young and the old generation of a [`Recent`], each in order of key.
pub(super) type Generations<V> = [Vec<(u64, V)>; 2];
/// The terms, the length of the footer and the gist of an [`Ending`].
pub(super) type StoredEnding = (Vec<u16>, usize, [u16; 8]);

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Boilerplate {
    pub suspects: Generations<[u16; 8]>,
    pub known: Generations<()>,
    pub footers: Generations<Vec<StoredEnding>>,
    /// The gist and the votes of each run.
    pub templates: Generations<([u16; 8], u8)>,
    /// The source and the time of each repost.
    pub reposts: Generations<(u64, Option<Timestamp>)>,
}

impl Boilerplate {
    pub fn of(learned: &boilerplate::Boilerplate) -> Self {
        let ending = |it: &Ending| (it.terms.clone(), it.footer, it.gist.terms);
        Self {
            suspects: learned.suspects.sorted(|gist| gist.terms),
            known: learned.known.sorted(|()| ()),
            footers: learned.footers.0.sorted(|endings| endings.iter().map(ending).collect()),
            templates: learned.templates.0.sorted(|it| (it.gist.terms, it.votes)),
            reposts: learned.reposts.0.sorted(|it| (it.source, it.time)),
        }
    }

    pub fn restore(self) -> boilerplate::Boilerplate {
        let gist = |terms| gist::Gist { terms, in_title: 0 };
        let ending = |(terms, footer, it): StoredEnding| Ending { terms, footer, gist: gist(it) };
        let endings = |endings: Vec<_>| endings.into_iter().map(ending).collect();
        let tally = |(terms, votes)| Tally { gist: gist(terms), votes };
        let repost = |(source, time)| Repost { source, time };
        boilerplate::Boilerplate {
            suspects: Recent::from_sorted(self.suspects, gist),
            known: Recent::from_sorted(self.known, |()| ()),
            footers: boilerplate::Footers(Recent::from_sorted(self.footers, endings)),
            templates: boilerplate::Templates(Recent::from_sorted(self.templates, tally)),
            reposts: boilerplate::Reposts(Recent::from_sorted(self.reposts, repost)),
        }
    }
}
