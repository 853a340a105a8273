//! From a tracker to stored types. Nothing stored names a slot, so equal states are equal bytes.

use super::schedule::Schedule;
use super::{derived, durable, write};
use crate::StoryTracker;
use crate::incremental::WeighAt;
use crate::incremental::store::{MemberSlot, TermSlot};
use crate::slab::BySlot;
use crate::tracker::frozen::{FrozenIds, Kept, Trace};
use crate::tracker::ledger::ArticleSlot;
use crate::tracker::recognition::Outline;

pub(super) fn save(tracker: &StoryTracker, durable: &mut Vec<u8>, derived: &mut Vec<u8>) {
    let (ledger, state) = (&tracker.ledger, &tracker.clusterer.state);
    let (store, index) = (&state.store, &state.store.index);
    let mut numbers = BySlot::zeros(&index.terms);
    let (mut words, mut unlisted, mut spellers) = (Vec::new(), Vec::new(), Vec::new());
    let mut terms = Vec::from_iter(index.slots().into_iter().map(|it| (index.terms[it].id, it)));
    terms.sort_unstable_by_key(|&(id, _)| id);
    for (id, slot) in terms {
        let term = &index.terms[slot];
        numbers[slot] = words.len() as u32;
        words.push((id, term.word()));
        spellers.push(term.speller.0);
        unlisted.push(term.holders - term.postings.len() as u32);
    }
    let frequencies = state.indexes.iter().map(|(language, index)| durable::Frequencies {
        language,
        documents: index.document_count(),
        terms: index.sorted(),
    });
    let (storylines, derived_storylines) = super::storylines::save(tracker);
    let head = durable::Head {
        model_id: Some(tracker.model_id()),
        analyzer: tracker.preparer.analyzer.fingerprint(),
        weighs_late: state.settings.weigh_at == WeighAt::Comparison,
        first_story: tracker.first_story_id,
        next_story: store.next_cluster,
        next_document: state.next_document,
        last_change: ledger.last_change,
        now: tracker.now(),
        frozen_ids: frozen_ids(&ledger.frozen),
        frozen_times: [ledger.frozen.oldest, ledger.frozen.newest],
        versions: ledger.frozen.versions.0.sorted(Vec::clone),
        words,
        frequencies: frequencies.collect(),
        dimensions: state.embeddings.all.values.len(),
        storylines,
        stories: tracker.story_count(),
        articles: tracker.article_count(),
    };
    write(durable, &head);
    let schedule = Schedule::of(&state.lifetimes);
    let means = state.embeddings.by_language.iter().map(|(it, mean)| (*it, mean.clone().into()));
    let embeddings = (state.embeddings.all.clone().into(), means.collect());
    let exact = Some(derived::Exact {
        schedule,
        pace: state.pace.into(),
        embeddings,
        unlisted,
        spellers,
        storylines: derived_storylines,
    });
    let boilerplate = derived::Boilerplate::of(&tracker.boilerplate);
    write(derived, &derived::Head { boilerplate, exact });

    let (mut joined, held) = (BySlot::zeros(&store.members), ledger.copy_keys_held());
    for ((id, story), (_, &cluster)) in ledger.stories.sorted().zip(store.cluster_slots.sorted()) {
        let cluster = &store.clusters[cluster];
        (0..).zip(&*cluster.members).for_each(|(place, &member)| joined[member] = place);
        let save = |slot| article(tracker, slot, (&numbers, &joined), held(slot));
        let (articles, derived_articles) = ledger.members(story).map(save).unzip();
        let saved = durable::Story {
            id,
            title_article: ledger
                .members(story)
                .take_while(|&it| it != story.title_article)
                .count(),
            title: ledger.set_titles.get(id).and_then(|set| set.wording.clone()),
            is_title_pinned: ledger.is_title_pinned(id),
            aliases: ledger.absorbed.get(id).cloned().unwrap_or_default(),
            apart: store.apart_from(cluster.id).into_iter().map(Into::into).collect(),
            edited: cluster.edited,
            activity: state.lifetimes.activity(cluster.id),
            articles,
        };
        write(durable, &saved);
        let life = state.lifetimes.lives.get(cluster.id).cloned().map(Into::into);
        let saved = derived::Story {
            cohesion: cluster.cohesion,
            life: life.unwrap_or_default(),
            articles: derived_articles,
        };
        write(derived, &saved);
    }
}

fn article<'a>(
    tracker: &'a StoryTracker,
    slot: ArticleSlot,
    (numbers, joined): (&BySlot<TermSlot, u32>, &BySlot<MemberSlot, u32>),
    copy_keys: u8,
) -> (durable::Article<'a>, derived::Article) {
    let entry = tracker.ledger.entry(slot);
    let (record, article, marks) = (&entry.record, &entry.record.article, entry.record.marks);
    let at = tracker.clusterer.member_slot(record.document).expect("a live article is a member");
    let member = &tracker.clusterer.state.store.members[at];
    let profile = &member.profile;
    let durable = durable::Article {
        listing: durable::Listing::of(article),
        first_published: record.first_published,
        digest: record.digest,
        arrived: record.arrived,
        added: record.added,
        order: entry.order,
        document: record.document,
        is_copy: tracker.ledger.original(slot) != slot,
        by_editor: entry.by_editor,
        words: profile.terms.iter().map(|it| (numbers[it.term], it.weight)).collect(),
        embedding: profile.embedding().map(|embedding| embedding.values.clone()),
    };
    let derived = derived::Article {
        body: Some(derived::Body {
            sketch: marks.sketch.map(Into::into),
            facts: marks.facts.into(),
            samples: marks.samples.into(),
            key: marks.key,
        }),
        address: marks.address,
        address_is_reused: marks.address_is_reused,
        copy_keys,
        gist: record.gist.into(),
        publisher: record.publisher.map(|it| (it.id, it.name, it.owner)),
        joined: joined[at],
        anchor: member.anchor,
        decision: (member.decision.score(), member.decision.runner_up()),
        roles: profile.terms.iter().map(|it| it.role.0).collect(),
        length: profile.length,
        sounds: profile
            .has_sounds()
            .then(|| profile.sounds().iter().map(|it| (it.key.0, it.weight, it.is_name)).collect()),
        embedding_sides: profile.embedding().map(|embedding| embedding.sides),
        time: profile.time,
    };
    (durable, derived)
}

fn frozen_ids(frozen: &FrozenIds) -> Vec<durable::FrozenId> {
    let stored = |kept: &Kept| {
        Some(match *kept {
            Kept::Article(id_hash) => {
                let Trace { story, digest, outline, speller, is_renewed } =
                    frozen.article(id_hash)?;
                let Outline { terms, body, address, publisher, minute } = outline;
                let (outline, speller) = ((terms, [body, address, publisher], minute), speller.0);
                durable::FrozenId::Article { id_hash, story, digest, outline, speller, is_renewed }
            }
            Kept::Alias(alias) => {
                durable::FrozenId::Alias { alias, story: frozen.survivor(alias)? }
            }
            Kept::Since(time) => durable::FrozenId::Since(time),
        })
    };
    frozen.queue.iter().filter_map(stored).collect()
}
