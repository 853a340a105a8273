//! The one place where the clusterer's events become stories. The clusterer alone decides which
//! article is in which story, whether an arrival, the clock or an editor is the cause.

use super::ledger::{ArticleSlot, NO_TIME, Record};
use super::{StoryId, StoryTracker};
use crate::incremental::Event;

/// An article that the clusterer has just been given.
pub(super) struct Newcomer {
    pub record: Record,
    pub role: Role,
}

#[derive(Clone, Copy)]
pub(super) enum Role {
    Report,
    CopyOf(ArticleSlot),
    NewVersionOf(ArticleSlot),
}

/// Where an arrival has ended up.
#[derive(Clone, Copy)]
pub(super) struct Placing {
    pub story: StoryId,
    pub began_it: bool,
    pub is_copy: bool,
}

impl StoryTracker {
    /// Applies the events of the clusterer's last call.
    pub(super) fn apply_events(&mut self, mut arrival: Option<Newcomer>) -> Placing {
        let (ledger, clusterer) = (&mut self.ledger, &self.clusterer);
        let (mut placing, mut arrived) =
            (Placing { story: StoryId::new(0), began_it: false, is_copy: false }, None);
        for event in clusterer.events() {
            match *event {
                Event::Placed { document, cluster, founded } => {
                    let Some(Newcomer { mut record, role }) = arrival.take() else { continue };
                    (placing.began_it, arrived) = (founded, Some(document));
                    record.document = document;
                    if record.arrived == NO_TIME {
                        record.arrived = clusterer.now().unwrap_or(NO_TIME);
                    }
                    let is_usable =
                        |&date: &_| clusterer.state.lifetimes.trusted(Some(date), None).is_some();
                    record.first_published =
                        record.article.published().filter(is_usable).unwrap_or(NO_TIME);
                    match role {
                        Role::Report => ledger.add(record, cluster.into(), None),
                        Role::CopyOf(original) => {
                            ledger.add(record, cluster.into(), Some(original))
                        }
                        Role::NewVersionOf(former) => ledger.update(former, record),
                    }
                }
                Event::Merged { from, into } => ledger.merge(from.into(), into.into()),
                Event::Moved { document, to, .. } => {
                    // A copy has an event too, but it goes when its original does.
                    let report =
                        ledger.find_document(document).filter(|&it| ledger.original(it) == it);
                    report.into_iter().for_each(|report| ledger.move_report(report, to.into()));
                }
                // The document of a replaced version belongs to no article any more.
                Event::Removed { document, .. } => {
                    ledger.find_document(document).into_iter().for_each(|slot| ledger.remove(slot));
                }
                Event::Frozen { cluster, .. } => {
                    self.storylines.remember(ledger, cluster.into());
                    ledger.freeze(cluster.into(), clusterer.now(), clusterer.trust());
                }
            }
            if let Some(slot) = arrived.and_then(|document| ledger.find_document(document)) {
                (placing.story, placing.is_copy) =
                    (ledger.entry(slot).story, ledger.original(slot) != slot);
            }
        }
        placing
    }
}
