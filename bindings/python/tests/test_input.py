import itertools
import uuid
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from types import MappingProxyType

import newsclust
import numpy as np
import pandas as pd
import polars as pl
import pytest

TITLE = "Ferry runs aground off Skarvik"
NOON = datetime(2026, 3, 9, 12, tzinfo=timezone.utc)
IN_DELHI = NOON.astimezone(timezone(timedelta(hours=5, minutes=30)))


def read(articles, **keywords):
    """The first article, as the tracker understood it."""
    batch = newsclust.StoryTracker().add_many(articles, **keywords)
    articles = (article for story in batch.stories() for article in story.articles)
    return next(article for article in articles if article.id == batch.article_ids[0])


@pytest.mark.parametrize(
    "time",
    [
        NOON,
        IN_DELHI,
        NOON.replace(tzinfo=None, microsecond=7),
        pd.Timestamp(IN_DELHI),
        np.datetime64("2026-03-09T12:00:00.000000001"),
        "2026-03-09T13:00:00+01:00",
        "Mon, 09 Mar 2026 12:00:00 GMT",
        NOON.timestamp(),
        np.int64(NOON.timestamp() * 1000),
        Decimal(NOON.timestamp()),
    ],
)
def test_a_time_may_be_of_any_usual_type(time):
    rows = [{"title": TITLE, "time": time}, {"title": "Undated", "time": None}]
    assert read(rows).time == read(pd.DataFrame(rows)).time == NOON


def test_dates_zones_and_old_years_survive_a_data_frame():
    old = datetime(1969, 7, 20, 20, 17, tzinfo=timezone.utc)
    for time, expected in [(date(2026, 3, 9), NOON.replace(hour=0)), (old, old), (NOON, NOON)]:
        for container in [list, pd.DataFrame, pl.DataFrame]:
            batch = newsclust.StoryTracker().add_many(container([{"title": TITLE, "time": time}]))
            assert batch.to_pandas("article").time[0] == expected
            assert batch.to_polars("article")["time"][0] == expected
    frame = pl.DataFrame({"title": [TITLE], "time": [NOON]})
    assert read(frame.with_columns(pl.col("time").dt.convert_time_zone("Asia/Tokyo"))).time == NOON
    assert read(frame.to_pandas().set_index("time")).time == NOON
    assert read(frame.to_pandas().convert_dtypes(dtype_backend="pyarrow")).time == NOON


@pytest.mark.parametrize("missing", [None, float("nan"), np.float32("nan"), pd.NaT, pd.NA])
def test_a_missing_value_is_no_value(missing):
    row = dict.fromkeys(["id", "body", "time", "source", "url", "lang", "embedding"], missing)
    for container in [list, pd.DataFrame]:
        assert read(container([row | {"title": TITLE}])) == read([TITLE])
    assert newsclust.stories([TITLE, missing, TITLE]) == [1, 2, 1]


def test_fields_have_the_commands_names():
    row = {"Headline": TITLE, "source": {"name": "Heron"}, "links": 3, 7: "not a name"}
    for container in [list, pd.DataFrame, lambda rows: map(MappingProxyType, rows)]:
        article = read(container([row]))
        assert (article.title, article.source) == (TITLE, "Heron")
    row = {"Subject": TITLE, "by": [{"paper": "Heron"}], "date": "01/02/2026"}
    keywords = {"title_field": "Subject", "source_field": "by.paper", "date_order": "dmy"}
    article = read([row], **keywords, lang="German")
    assert (article.source, article.time.month, article.lang) == ("Heron", 2, "de")


@pytest.mark.parametrize("id", [7, np.int64(7), 2**70, uuid.UUID(int=7), "a"])
def test_an_id_may_be_of_any_usual_type(id):
    tracker = newsclust.StoryTracker()
    assert tracker.add({"id": id, "title": TITLE}).article_id == str(id)
    assert tracker.story_of(id) == 1


def test_strings_may_come_in_any_container():
    texts = [TITLE, "Central bank holds interest rates", "Skarvik ferry aground \ud800"]
    assert newsclust.stories(texts) == [1, 2, 1]
    texts[2] = texts[2][:-1]
    for container in [tuple, iter, np.array, pd.Series, pl.Series]:
        assert newsclust.stories(container(texts)) == [1, 2, 1]
    assert newsclust.stories([]) == newsclust.stories(pd.DataFrame()) == []


def test_a_long_string_is_a_body():
    text = "The ferry ran aground off Skarvik in thick fog. " * 10
    assert read([text]) == read([{"body": text}])


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"title": ["a", "b"]}, "title must be text"),
        ({"title": b"bytes"}, "title must be text, not bytes"),
        ({"name": TITLE}, "no title or body.*title_field"),
        ({"title": TITLE, "time": "01/02/2026"}, "ambiguous.*date_order"),
        ({"id": "first", "title": "Another text"}, "repeated.*row 0"),
        ({"title": TITLE, "embedding": [1.0, float("inf")]}, "embedding"),
        ({"title": "long " * 1_000_000}, "at most"),
    ],
)
def test_a_bad_row_is_named(row, message):
    with pytest.raises(ValueError, match=f"^row 1: .*{message}") as raised:
        newsclust.stories([{"id": "first", "title": TITLE}, row])
    assert isinstance(raised.value, newsclust.ArticleError)
    assert raised.value.row == 1


@pytest.mark.parametrize(
    ("articles", "keywords", "error", "message"),
    [
        (TITLE, {}, TypeError, "list of str or dict"),
        ({"title": [TITLE]}, {}, TypeError, "not dict"),
        ([TITLE, 5], {}, TypeError, "row 1 must be a str or a dict, not int"),
        (pd.DataFrame({"Subject": [TITLE]}), {}, ValueError, "columns are.*Subject"),
        ([{"title": TITLE}], {"time_field": "wen"}, ValueError, "time_field.*wen"),
        ([TITLE], {"titel_field": "a"}, TypeError, "titel_field"),
        ([TITLE], {"lang": 5}, TypeError, "lang"),
        ([TITLE], {"granularity": float("nan")}, ValueError, "granularity"),
        ([TITLE], {"preset": "best"}, ValueError, "preset"),
        ([TITLE], {"embeddings": np.ones((2, 4))}, ValueError, "2 embeddings for 1"),
        ([TITLE], {"embeddings": np.ones((1, 2, 2))}, ValueError, "row 0: embedding"),
    ],
)
def test_a_bad_argument_is_explained(articles, keywords, error, message):
    with pytest.raises(error, match=message):
        newsclust.stories(articles, **keywords)


def test_no_value_in_any_field_gives_worse_than_a_value_error():
    endless_dict, endless_list = {}, []
    endless_dict["name"] = endless_dict["_source"] = endless_dict
    endless_list.append(endless_list)
    values = [
        *(endless_dict, endless_list, object(), True, 1j, {1}, print, datetime, "\0", "\udfff"),
        *(10**5000, -(2**63), 1e308, float("-inf"), datetime.min, datetime.max, timedelta(1)),
        *(np.array([]), np.array(["a"]), np.array(3), np.zeros(4), np.datetime64("NaT", "s")),
    ]
    fields = ["id", "title", "body", "time", "source", "url", "lang", "embedding", "_source"]
    tracker = newsclust.StoryTracker()
    for field, value in itertools.product(fields, values):
        try:
            tracker.add({"title": TITLE, field: value})
        except newsclust.ArticleError as error:
            assert error.row == 0
    assert len(tracker.to_pandas("article")) == len(tracker.to_polars("article")) > 0
