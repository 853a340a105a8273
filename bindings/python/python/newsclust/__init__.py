"""Turns news articles into stories, and groups search results under readable labels.

>>> import newsclust
>>> newsclust.stories([
...     "Ferry runs aground off Skarvik harbour",
...     "Central bank holds interest rates",
...     "Skarvik ferry aground, passengers safe",
... ])
[1, 2, 1]

`StoryTracker` does the same as articles arrive, and gives each story a title and keywords.
"""

from typing import TYPE_CHECKING, Any

from ._errors import ArticleError, EditError, SnapshotError
from ._native import (
    Article,
    Batch,
    Calibration,
    Change,
    Episode,
    Explanation,
    Gain,
    Label,
    Match,
    Similar,
    Story,
    Storyline,
    StoryTracker,
    Topic,
    Update,
    View,
    __version__,
    calibrate,
    kmeans,
    labels,
    stories,
)

# `StoryClusterer` is left out, so that `import *` works without scikit-learn.
__all__ = [
    "Article",
    "ArticleError",
    "Batch",
    "Calibration",
    "Change",
    "EditError",
    "Episode",
    "Explanation",
    "Gain",
    "Label",
    "Match",
    "SnapshotError",
    "Similar",
    "Story",
    "StoryTracker",
    "Storyline",
    "Topic",
    "Update",
    "View",
    "__version__",
    "calibrate",
    "kmeans",
    "labels",
    "stories",
]

if TYPE_CHECKING:
    from ._estimator import StoryClusterer as StoryClusterer
else:

    def __getattr__(name: str) -> type:
        # scikit-learn is optional, and takes a second to import.
        if name != "StoryClusterer":
            raise AttributeError(f"module 'newsclust' has no attribute {name!r}")
        from ._estimator import StoryClusterer

        return StoryClusterer


def _unpickle(snapshot: bytes, settings: dict[str, Any]) -> StoryTracker:
    """Pickles name this function, so it must keep its name and its arguments."""
    return StoryTracker.restore(snapshot, **settings)
