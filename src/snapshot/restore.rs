//! From stored types to a tracker. It checks all that indexing by slot relies on.

use super::rebuild::Rebuilder;
use super::{Contents, Restored, SavedStory, corrupt, derived, durable, require};
use crate::incremental::WeighAt;
use crate::incremental::embedding::{Embedding, MAX_DIMENSIONS, MAX_LANGUAGES};
use crate::incremental::store::{
    Cluster, Decision, Extras, Makeup, Member, Posting, Profile, Role, Sound, Speller, Store,
    TermSlot, WeightedTerm,
};
use crate::incremental::{DocumentId, Tags};
use crate::slab::{BySlot, Slot};
use crate::text::sound::SoundKey;
use crate::tracker::frozen::{Kept, Trace};
use crate::tracker::ledger::{NO_TIME, Record, SetTitle};
use crate::tracker::marks::Marks;
use crate::tracker::publisher::Publisher;
use crate::tracker::recognition::Outline;
use crate::tracker::{SnapshotError, StoryTracker};
use crate::{GlobalIndex, Timestamp};

/// Fills an empty tracker.
pub(super) fn restore(
    mut tracker: StoryTracker,
    Contents { mut head, derived, stories }: Contents<'_>,
) -> Result<StoryTracker, SnapshotError> {
    let greatest = head.next_story.max(head.next_document).max(head.last_change);
    require(greatest < u64::MAX / 2, "a number is too large")?;
    require(head.words.is_sorted_by(|a, b| a.0 < b.0), "its words are out of order")?;
    let weighs_late = tracker.clusterer.state.settings.weigh_at == WeighAt::Comparison;
    let fits =
        (head.analyzer, head.weighs_late) == (tracker.preparer.analyzer.fingerprint(), weighs_late);
    let exact = derived.exact.filter(|_| fits);
    tracker.restored = Some(Restored { model_id: head.model_id, rebuilt: exact.is_none() });
    tracker.boilerplate = derived.boilerplate.restore();
    restore_head(&mut tracker, &mut head)?;

    let state = &mut tracker.clusterer.state;
    let mut rebuilder = exact.is_none().then(|| Rebuilder::new(&head, weighs_late));
    if exact.is_some() {
        // The store is empty, so each word's slot is its position.
        state.store.index.reserve(head.words.len());
        head.words
            .iter()
            .for_each(|&(id, word)| _ = state.store.index.intern(id, || word.as_bytes()));
    }
    let mut unused_ids = head.first_story..head.next_story;
    for story in stories {
        let story = story?;
        require(unused_ids.contains(&story.0.id.get()), "its stories are out of order")?;
        unused_ids.start = story.0.id.get() + 1;
        restore_story(&mut tracker, &head, story, rebuilder.as_mut())?;
    }
    let ledger = &tracker.ledger;
    let is_live = |(alias, _)| ledger.story(alias).is_some();
    require(!ledger.survivors.iter().any(is_live), "a live story is merged away")?;

    let is_same_model = head.model_id == Some(tracker.model_id());
    let mut derived_storylines = None;
    if let Some(exact) = exact {
        derived_storylines = Some(exact.storylines);
        let state = &mut tracker.clusterer.state;
        let (all, by_language) = exact.embeddings;
        let is_valid = all.values.len() == head.dimensions && by_language.len() <= MAX_LANGUAGES;
        require(is_valid, "the means of its embeddings are wrong")?;
        (state.pace, state.embeddings.all) = (exact.pace.into(), all.into());
        state.embeddings.by_language =
            by_language.into_iter().map(|it| (it.0, it.1.into())).collect();
        state.embeddings.measure_chance(0..state.embeddings.by_language.len());
        exact.schedule.restore(&mut state.lifetimes);
        restore_postings(&mut state.store, &exact.unlisted)?;
        require(exact.spellers.len() == head.words.len(), "its spellings and words disagree")?;
        for (word, speller) in exact.spellers.into_iter().enumerate() {
            state.store.index.terms[TermSlot::at(word)].speller = Speller(speller);
        }
    } else if let Some(rebuilder) = rebuilder {
        rebuilder.finish(&mut tracker);
    }
    if !is_same_model {
        tracker.clusterer.state.lifetimes.reschedule();
    }
    super::storylines::restore(&mut tracker, head.storylines, derived_storylines)?;
    Ok(tracker)
}

fn restore_head(
    tracker: &mut StoryTracker,
    head: &mut durable::Head<'_>,
) -> Result<(), SnapshotError> {
    let (ledger, state) = (&mut tracker.ledger, &mut tracker.clusterer.state);
    (tracker.first_story_id, ledger.last_change) = (head.first_story, head.last_change);
    (state.store.next_cluster, state.next_document) = (head.next_story, head.next_document);
    for id in std::mem::take(&mut head.frozen_ids) {
        match id {
            durable::FrozenId::Article { id_hash, story, digest, outline, speller, is_renewed } => {
                let (terms, [body, address, publisher], minute) = outline;
                let outline = Outline { terms, body, address, publisher, minute };
                let trace = Trace { story, digest, outline, speller: Speller(speller), is_renewed };
                ledger.frozen.keep_article(id_hash, trace);
            }
            durable::FrozenId::Alias { alias, story } => ledger.frozen.keep_alias(alias, story),
            durable::FrozenId::Since(time) => ledger.frozen.queue.push_back(Kept::Since(time)),
        }
    }
    for (id_hash, digests) in std::mem::take(&mut head.versions) {
        *ledger.frozen.versions.0.get_or_insert(id_hash, Vec::new) = digests;
    }
    [ledger.frozen.oldest, ledger.frozen.newest] = head.frozen_times;
    // A corrupt count could ask for a huge allocation, so it is capped by a length that was read.
    ledger.reserve(head.articles.min(4 * head.words.len()));
    for durable::Frequencies { language, documents, terms } in std::mem::take(&mut head.frequencies)
    {
        let counted = GlobalIndex::from_counts(documents, terms);
        state.indexes.get_or_insert(state.settings.weigh_at.counted_as(language)).merge(&counted);
    }
    require(head.dimensions <= MAX_DIMENSIONS, "its embeddings are too long")?;
    state.embeddings.fix_dimensions(head.dimensions);
    Ok(())
}

fn restore_story(
    tracker: &mut StoryTracker,
    head: &durable::Head<'_>,
    (story, derived): SavedStory<'_>,
    mut rebuilder: Option<&mut Rebuilder<'_>>,
) -> Result<(), SnapshotError> {
    let (id, edited) = (story.id.into(), story.edited);
    let cluster =
        tracker.clusterer.state.store.add_cluster(Cluster { id, edited, ..Cluster::default() });
    let (mut members, mut derived_articles) = (Vec::new(), derived.articles.into_iter());
    let (mut report, mut title_article, mut buffer) = (None, None, String::new());
    let mut previous = (NO_TIME, DocumentId(0));
    for (position, mut article) in story.articles.into_iter().enumerate() {
        let (order, document) = (article.order, article.document);
        let is_new = tracker.clusterer.member_slot(document).is_err();
        let is_in_order = order <= document && document.get() < head.next_document;
        require(is_new && is_in_order, "its articles are out of order")?;
        let is_word = |&(word, weight): &(u32, f32)| {
            (word as usize) < head.words.len() && (1e-30..1e12).contains(&weight)
        };
        require(article.words.iter().all(is_word), "a word or its weight is out of range")?;
        let dimensions = article.embedding.as_ref().map_or(head.dimensions, |it| it.len());
        require(dimensions == head.dimensions, "its embeddings differ in length")?;
        if article.is_copy {
            // Format 1 and a caller's record can name an original that was not published first.
            let earliest = previous.0.unix_seconds().saturating_add((order < previous.1).into());
            article.first_published =
                article.first_published.max(Timestamp::from_unix_seconds(earliest));
            let follows = report.is_some() && (article.first_published, order) > previous;
            require(follows, "a copy has no original")?;
        }
        previous = (article.first_published, order);
        let (original, by_editor) = (report.filter(|_| article.is_copy), article.by_editor);

        let mut derived = derived_articles.next().unwrap_or_default();
        let rebuilt =
            rebuilder.as_mut().map(|it| it.derive(tracker, &article, original, &mut derived));
        let (mut record, copy_keys) =
            (record(&article, &mut derived, &mut buffer), derived.copy_keys);
        record.added = record.added.min(head.last_change);
        let slot =
            tracker.ledger.restore(record, story.id, (order, by_editor, copy_keys), original);
        let slot = slot.ok_or(corrupt("an article is listed twice"))?;
        if original.is_none() {
            report = Some(slot);
        }
        title_article = title_article.or((position == story.title_article).then_some(slot));
        let weigh_at = tracker.clusterer.state.settings.weigh_at;
        let profile = rebuilt.map_or_else(|| profile(article, &derived, weigh_at), Ok)?;
        let (anchor, (score, runner_up)) = (derived.anchor, derived.decision);
        let member = Member {
            id: document,
            cluster,
            anchor,
            profile,
            decision: Decision::new(score, runner_up),
        };
        members.push((derived.joined, document, tracker.clusterer.state.store.add_member(member)));
    }
    let title_article = title_article.ok_or(corrupt("a story has no title"))?;
    let title = SetTitle { wording: story.title, is_pinned: story.is_title_pinned };
    tracker.ledger.restore_title(story.id, title_article, title);
    if !story.aliases.is_empty() {
        tracker.ledger.absorb(story.id, story.aliases);
    }

    members.sort_unstable();
    let (clusterer, is_exact) = (&mut tracker.clusterer, rebuilder.is_none());
    members.iter().for_each(|it| clusterer.join(it.2, cluster, is_exact.then_some(0.0)));
    let state = &mut clusterer.state;
    story.apart.into_iter().for_each(|other| state.store.keep_apart(id, other.into()));
    if is_exact {
        state.store.clusters[cluster].cohesion = derived.cohesion;
        state.lifetimes.lives.get_or_insert(id, || derived.life.into());
    } else {
        state.lifetimes.resume_cluster(id, story.activity, members.len());
    }
    Ok(())
}

fn record(
    article: &durable::Article<'_>,
    derived: &mut derived::Article,
    buffer: &mut String,
) -> Record {
    let derived::Body { sketch, facts, samples, key } = derived.body.take().unwrap_or_default();
    let derived::Article { address, address_is_reused, publisher, .. } = *derived;
    Record {
        article: article.listing.pack(buffer),
        document: article.document,
        digest: article.digest,
        publisher: publisher.map(|(id, name, owner)| Publisher { id, name, owner }),
        first_published: article.first_published,
        arrived: article.arrived,
        added: article.added,
        gist: derived.gist.clone().into(),
        marks: Marks {
            sketch: sketch.map(Into::into),
            facts: facts.into(),
            samples: samples.into(),
            key,
            address,
            address_is_reused,
        },
    }
}

fn profile(
    article: durable::Article<'_>,
    derived: &derived::Article,
    weigh_at: WeighAt,
) -> Result<Profile, SnapshotError> {
    require(derived.roles.len() == article.words.len(), "its words and their roles disagree")?;
    let terms = article.words.into_iter().zip(&derived.roles).map(|((word, weight), &role)| {
        WeightedTerm { term: TermSlot::at(word as usize), weight, role: Role(role) }
    });
    let terms: Box<[_]> = terms.collect();
    let sound = |&(key, weight, is_name)| Sound { key: SoundKey(key), weight, is_name };
    let sounds: Option<Box<[_]>> =
        derived.sounds.as_ref().map(|all| all.iter().map(sound).collect());
    let all = sounds.as_deref().unwrap_or_default();
    let is_sound = all.is_sorted_by(|a, b| a.key < b.key)
        && all.iter().all(|it| (1e-30..2.0).contains(&it.weight));
    require(is_sound, "its sounds are out of order or out of range")?;
    let mut embedding = article.embedding.and_then(Embedding::new);
    embedding.iter_mut().for_each(|it| it.sides = derived.embedding_sides.unwrap_or_default());
    Ok(Profile {
        makeup: Makeup::of(terms.iter().map(|it| (it.role, it.weight))),
        terms,
        length: derived.length,
        language: Some(weigh_at.counted_as(article.listing.language)),
        time: derived.time,
        source: derived.publisher.map(|(id, ..)| id),
        extras: Extras::of(sounds, embedding, Tags::of(article.listing.tags)),
    })
}

/// What is known of a term while its postings are filed. This stays in the cache, unlike the term.
#[derive(Clone, Copy, Default)]
struct Tally {
    holders: u32,
    last_holder: Option<DocumentId>,
}

/// Lists each term's holders, oldest first, after skipping as many as were `unlisted`.
fn restore_postings(store: &mut Store, unlisted: &[u32]) -> Result<(), SnapshotError> {
    require(unlisted.len() == store.index.len(), "its postings and words disagree")?;
    let mut tallies = BySlot::<_, Tally>::zeros(&store.index.terms);
    for (id, &member) in store.member_slots.sorted() {
        for &WeightedTerm { term, weight, .. } in &store.members[member].profile.terms {
            let tally = &mut tallies[term];
            require(tally.last_holder.replace(id) != Some(id), "an article has a word twice")?;
            tally.holders += 1;
            if tally.holders > unlisted[term.index()] {
                store.index.terms[term].postings.push(Posting { member, weight });
            }
        }
        store.directory.add(&store.members, member);
    }
    for term in (0..unlisted.len()).map(TermSlot::at) {
        require(tallies[term].holders > 0, "a word is unused")?;
        store.index.terms[term].holders = tallies[term].holders;
    }
    Ok(())
}
