import random

import newsclust
import numpy as np
import pandas as pd
import polars as pl
import pytest


def ids(lines):
    return [line["story"] for line in lines]


@pytest.mark.parametrize("container", [list, iter, pd.DataFrame, pl.DataFrame])
@pytest.mark.parametrize("is_shuffled", [False, True])
def test_stories_are_the_commands(feed, command, container, is_shuffled):
    if is_shuffled:
        random.Random(1).shuffle(feed)
    expected = ids(command("stories", feed))
    assert 1 < len(set(expected)) < len(feed)
    assert newsclust.stories(container(feed)) == expected
    assert newsclust.StoryTracker().add_many(container(feed)).story_ids == expected


def test_frozen_stories_and_repeated_rows_are_answered(feed, command):
    def in_year(year):
        return [
            row | {"id": f"{year}{row['id']}", "time": f"{year}{row['time'][4:]}"} for row in feed
        ]

    rows = in_year(2023) + in_year(2024) + in_year(2025) + in_year(2023)[:3]
    tracker = newsclust.StoryTracker()
    batch = tracker.add_many(rows)
    expected = command("stories", rows)
    assert newsclust.stories(rows) == batch.story_ids == ids(expected)
    assert batch.storyline_ids == [line["storyline"] for line in expected] != batch.story_ids
    assert tracker.story_count < len(set(batch.story_ids))
    assert sorted(batch.to_pandas().story) == sorted(set(batch.story_ids))


def test_settings_are_the_commands(feed, command):
    for keywords, flags in [
        ({"granularity": 0.0}, ["--granularity", "0"]),
        ({"preset": "paper"}, ["--preset", "paper"]),
        ({"body_field": "url"}, ["--body-field", "url"]),
    ]:
        assert newsclust.stories(feed, **keywords) == ids(command("stories", feed, *flags))


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_kmeans_and_labels_are_the_commands(feed, command, preset):
    expected = command("kmeans", feed, "--k", "5", "--seed", "3", "--preset", preset)
    assert newsclust.kmeans(feed, 5, seed=3, preset=preset) == ids(expected)

    [expected] = command("labels", feed, "--query", "bridge", "--preset", preset)
    found = newsclust.labels("bridge", feed, preset=preset)
    assert found
    assert [(it.label, it.results) for it in found] == [
        (it["label"], it["docs"]) for it in expected["clusters"]
    ]


def test_embeddings_in_any_form_give_the_commands_state(feed, command, tmp_path):
    vectors = np.random.default_rng(1).normal(size=(len(feed), 16)).astype(np.float32)
    rows = [row | {"embedding": it.tolist()} for row, it in zip(feed, vectors, strict=True)]
    assert newsclust.stories(feed, vectors) == ids(command("stories", rows))

    def state(*arguments):
        tracker = newsclust.StoryTracker()
        tracker.add_many(*arguments)
        return tracker.snapshot()

    expected = state(rows)
    assert expected != state(feed) == state(feed, np.full_like(vectors, np.nan))
    for form in [
        vectors,
        np.asfortranarray(vectors, ">f8"),
        vectors.tolist(),
        pd.DataFrame(vectors),
    ]:
        assert state(feed, form) == expected
    assert state(pd.DataFrame(feed).assign(embedding=list(vectors))) == expected
    assert state(pl.DataFrame(feed).with_columns(embedding=vectors)) == expected


def test_snapshots_pass_between_python_and_the_command(feed, command, tmp_path):
    state, tracker = tmp_path / "news.state", newsclust.StoryTracker()
    tracker.add_many(feed[:20])
    state.write_bytes(tracker.snapshot())
    assert ids(command("stories", feed[20:], "--state", state)) == (
        tracker.add_many(feed[20:]).story_ids
    )
    assert newsclust.StoryTracker.restore(state.read_bytes()).stories() == tracker.stories()
