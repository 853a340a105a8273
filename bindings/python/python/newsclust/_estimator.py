"""A stand-in for a scikit-learn clusterer."""

from collections.abc import Iterable
from typing import Any, Literal

try:
    import numpy
    from sklearn.base import BaseEstimator, ClusterMixin
except ImportError as error:
    raise ImportError("StoryClusterer needs scikit-learn: pip install scikit-learn") from error

from ._native import stories


class StoryClusterer(ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """Groups articles into stories, as `newsclust.stories` does.

    It takes the articles themselves, so no vectoriser goes before it. After `fit`, `labels_`
    numbers the stories from 0 in order of first appearance, with -1 for an article in none, and
    `n_clusters_` counts them.
    """

    def __init__(
        self, granularity: float | None = None, preset: Literal["default", "paper"] = "default"
    ) -> None:
        self.granularity = granularity
        self.preset = preset

    def fit(
        self, X: Iterable[Any], y: object = None, embeddings: Any = None, **reading: Any
    ) -> "StoryClusterer":
        """Groups `X`. `y` is ignored, and the other arguments are those of `newsclust.stories`."""
        found = stories(X, embeddings, granularity=self.granularity, preset=self.preset, **reading)
        numbers: dict[int, int] = {}
        labels = [-1 if it is None else numbers.setdefault(it, len(numbers)) for it in found]
        self.labels_ = numpy.array(labels, dtype=numpy.int64)
        self.n_clusters_ = len(numbers)
        return self

    def fit_predict(
        self, X: Iterable[Any], y: object = None, embeddings: Any = None, **reading: Any
    ) -> "numpy.typing.NDArray[numpy.int64]":
        """Groups `X`, and returns `labels_`."""
        return self.fit(X, y, embeddings, **reading).labels_
