"""Moves values into and out of pandas and polars. Neither is imported unless the caller uses it."""

import sys
from collections.abc import Iterable, Iterator, Sized
from itertools import chain
from typing import Any

#: From each column's name to its kind ("int", "text", "texts" or "time") and its values.
Table = dict[str, tuple[str, list[Any]]]

#: A column is converted this many rows at a time, so that its text is never all copied at once.
_CHUNK = 512


def _is_frame(value: object, library: str) -> bool:
    module = sys.modules.get(library)
    return module is not None and isinstance(value, module.DataFrame)


def column_names(articles: Any) -> list[str] | None:
    """None if the articles are not a DataFrame."""
    if _is_frame(articles, "pandas"):
        names = [*articles.columns, *articles.index.names]
        return ["" if name is None else str(name) for name in names]
    return list(articles.columns) if _is_frame(articles, "polars") else None


def column_values(frame: Any, position: int) -> Iterable[object]:
    """The values of one of the columns that `column_names` gave. A named index counts as one."""
    if _is_frame(frame, "polars"):
        return _in_chunks(frame.to_series(position))
    level = position - len(frame.columns)
    column = frame.iloc[:, position] if level < 0 else frame.index.get_level_values(level)
    if column.dtype.kind == "M":
        import numpy

        # This is in UTC, and ten times as fast as making a Timestamp of each value.
        times = column.to_numpy(dtype="datetime64[s]", na_value=numpy.datetime64("NaT"))
        return _in_chunks(numpy.datetime_as_string(times))
    return _in_chunks(column.array)


def _in_chunks(values: Any) -> Iterator[object]:
    chunks = (values[start : start + _CHUNK] for start in range(0, len(values), _CHUNK))
    return chain.from_iterable(
        chunk.to_list() if hasattr(chunk, "to_list") else chunk.tolist() for chunk in chunks
    )


def matrix_rows(embeddings: Any) -> Sized:
    """Something that gives a vector for each row. Iterating over a DataFrame would give columns."""
    if _is_frame(embeddings, "pandas") or _is_frame(embeddings, "polars"):
        embeddings = embeddings.to_numpy()
    return embeddings if isinstance(embeddings, Sized) else list(embeddings)


def to_pandas(table: Table) -> Any:
    import pandas

    def column(kind: str, values: list[Any]) -> Any:
        if kind == "time":
            return pandas.Series(values, dtype="datetime64[s]").dt.tz_localize("UTC")
        return pandas.Series(values, dtype={"int": "int64", "texts": "object"}.get(kind))

    return pandas.DataFrame({name: column(*content) for name, content in table.items()})


def to_polars(table: Table) -> Any:
    import polars

    def column(kind: str, values: list[Any]) -> Any:
        if kind == "time":
            milliseconds = polars.Series(values, dtype=polars.Int64) * 1000
            return milliseconds.cast(polars.Datetime("ms", "UTC"))
        types = {
            "int": polars.Int64(),
            "text": polars.String(),
            "texts": polars.List(polars.String),
        }
        return polars.Series(values, dtype=types[kind])

    return polars.DataFrame({name: column(*content) for name, content in table.items()})
