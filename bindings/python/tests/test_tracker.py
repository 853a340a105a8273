import copy
import json
import pickle

import newsclust
import pytest
from newsclust import StoryTracker

FERRY = [
    {"id": "a", "source": "Heron", "title": "Ferry runs aground off Skarvik harbour"},
    {"id": "b", "source": "Egret", "title": "Skarvik ferry runs aground, passengers safe"},
]
RATES = {"id": "c", "source": "Heron", "title": "Central bank holds interest rates"}


@pytest.fixture
def tracker():
    tracker = StoryTracker()
    tracker.add_many([row | {"time": "2026-03-09"} for row in [*FERRY, RATES]])
    return tracker


def members(view):
    return {story.id: {article.id for article in story.articles} for story in view.stories()}


def test_add_says_what_an_article_was():
    tracker = StoryTracker()
    updates = [tracker.add(row) for row in [*FERRY, FERRY[0]]]
    assert [it.outcome for it in updates] == ["began", "report", "unchanged"]
    assert repr(updates[1]) == "Update(article_id='b', story=1, outcome='report')"
    assert repr(tracker) == "<StoryTracker: 1 live stories, 2 articles>"


def test_the_change_feed_rebuilds_the_stories(feed):
    tracker = StoryTracker()
    changes = tracker.add_many(feed).changes
    first, second, *_ = tracker.top()
    changes += tracker.detach(first.articles[0].id)
    changes += tracker.move_article(first.articles[-1].id, second.id)
    changes += tracker.merge(first.id, second.id)
    changes += tracker.remove(feed[0]["id"])

    story_of = {}
    for change in changes:
        if change.kind == "added":
            story_of[change.article.id] = change.story
        elif change.kind == "moved":
            story_of[change.article] = change.to
        elif change.kind == "removed":
            del story_of[change.article]
        elif change.kind == "merged":
            story_of |= {id: change.into for id, it in story_of.items() if it == change.from_}
        assert json.loads(json.dumps(change.to_dict()))["kind"] in repr(change)
    assert story_of == {id: story for story, ids in members(tracker).items() for id in ids}
    assert [it.number for it in changes] == list(range(1, tracker.last_change_number + 1))
    assert tracker.resolve(first.id) == tracker.resolve(second.id)
    assert not hasattr(changes[0], "into")


def test_a_quiet_story_freezes_unless_the_limits_are_lifted(tracker):
    patient = StoryTracker.restore(tracker.snapshot(), idle_days=None, max_age_days=None)
    stories = tracker.stories()
    frozen = [it.story for it in tracker.advance("2026-04-09") if it.kind == "frozen"]
    assert [it.articles for it in frozen] == [it.articles for it in stories]
    assert (tracker.story_count, tracker.now.month) == (0, 4)
    assert patient.advance("2026-04-09") == []


def test_questions(tracker):
    [story] = tracker.top(1, since="2026-03-01")
    assert (story.sources, story.independent_sources) == (["Heron", "Egret"], 2)
    assert any("Skarvik" in keyword for keyword in story.keywords())
    assert tracker.matches("Ferry aground off Skarvik")[0].story == story.id
    assert "Skarvik" in dict(tracker.explain("b").shared_terms)
    assert any(name and amount > 0 for name, _, amount in tracker.explain("b").features)
    assert tracker.explain("z") is tracker.story_of("z") is tracker.story(99) is None
    tracker.detach("b")
    assert tracker.related(story.id)[0].story == tracker.story_of("b")
    assert set(tracker.topics(tracker.stories())[0].stories) == {story.id, tracker.story_of("b")}


def test_a_frozen_story_is_found_and_followed_until_it_is_forgotten(tracker):
    tracker.advance("2026-03-20")
    seen = tracker.last_change_number
    title = "Skarvik ferry that ran aground off harbour is towed away"
    later = tracker.add({"title": title, "time": "2026-03-20", "source": "Tern"}).story
    assert [(it.story, it.new_sources) for it in tracker.gained_since(seen)] == [(later, 1)]
    found = tracker.search("Skarvik ferries")
    assert [(it.story, it.is_live, it.last_time.day) for it in found] == [
        (later, True, 20),
        (1, False, 9),
    ]

    [storyline] = tracker.top_storylines()
    assert storyline == tracker.storyline(tracker.storyline_of(later))
    assert storyline.episodes == [tracker.episode(1), tracker.episode(later)]
    assert list(tracker.to_pandas().storyline) == [storyline.id]
    assert tracker.view(lambda article: article.source == "Tern").episode(1) is None
    tracker.forget(1)
    assert [it.story for it in tracker.search("Skarvik")] == [later]


def test_a_view_shows_only_what_passes(tracker):
    view = tracker.view(lambda article: article.source == "Egret")
    assert members(view) == {1: {"b"}}
    assert list(view.to_pandas().title) == [FERRY[1]["title"]]
    with pytest.raises(ZeroDivisionError):
        tracker.view(lambda article: 1 / 0).top()
    with pytest.raises(RuntimeError, match="filter"):
        tracker.view(lambda article: tracker.add("Otters return")).top()
    assert tracker.article_count == 3


def test_a_view_may_go_by_tags_and_prefer_a_language(tracker):
    german = {"id": "d", "title": "Fähre läuft vor Skarvik auf Grund", "lang": "de"}
    tracker.add(german, tags=["tenant:7"])
    tracker.move_article("d", 1)
    assert members(tracker.view(lambda article: "tenant:7" in article.tags)) == {1: {"d"}}
    assert tracker.story(1).languages == ["en", "de"]
    assert tracker.view(languages=["German"]).story(1).title == german["title"]
    assert tracker.story(1).title != german["title"]


def test_an_editor_pins_a_title_and_splits_a_story(tracker):
    tracker.pin_title("b", "Skarvik ferry: all safe")
    story = tracker.story(1)
    assert (story.title, story.title_article.id) == ("Skarvik ferry: all safe", "b")
    tracker.unpin_title(1)
    assert story.is_title_pinned and not tracker.story(1).is_title_pinned
    tracker.split(["b", "c"])
    assert list(members(tracker).values()) == [{"a"}, {"b", "c"}]


@pytest.mark.parametrize("per", ["story", "article"])
def test_both_libraries_get_the_same_table(tracker, per):
    pandas, polars = tracker.to_pandas(per), tracker.to_polars(per)
    assert list(pandas.columns) == polars.columns == StoryTracker().to_polars(per).columns
    assert list(pandas.columns) == list(StoryTracker().to_pandas(per).columns)
    assert (
        list(pandas.story) == list(polars["story"]) == {"story": [1, 2], "article": [1, 1, 2]}[per]
    )


def test_a_pickle_continues_exactly_with_its_settings(feed):
    tracker = StoryTracker(granularity=0.0, max_live=25, block=["Tarnwick"])
    tracker.add_many(feed[:20])
    copies = [pickle.loads(pickle.dumps(tracker)), copy.deepcopy(tracker)]
    expected = tracker.add_many(feed[20:]).changes
    assert "frozen" in [change.kind for change in expected]
    assert [it.add_many(feed[20:]).changes for it in copies] == [expected, expected]


def test_a_refused_row_reports_what_was_added_before_it():
    tracker = StoryTracker()
    with pytest.raises(newsclust.ArticleError, match="row 2") as raised:
        tracker.add_many([*FERRY, RATES], [[1, 2], [1, 2], [1, 2, 3]])
    assert raised.value.batch.story_ids == [1, 1, None]
    assert len(raised.value.batch.changes) == tracker.last_change_number
    assert pickle.loads(pickle.dumps(raised.value)).row == 2


def test_refusals(tracker):
    with pytest.raises(newsclust.EditError, match="no article"):
        tracker.remove("z")
    with pytest.raises(newsclust.SnapshotError, match="truncated"):
        StoryTracker.restore(tracker.snapshot()[:-1])
    with pytest.raises(ValueError, match="idle_days"):
        StoryTracker(idle_days=-1)
    with pytest.raises(TypeError, match="granularty"):
        StoryTracker(granularty=1)


def test_calibrate_scores_a_labelled_sample(feed):
    found = newsclust.calibrate(feed, [row["event"] for row in feed])
    assert 0.5 < found.default_f1 <= found.f1 <= 1
    with pytest.raises(ValueError, match="labels"):
        newsclust.calibrate(FERRY, ["ferry", "ferry"])
