"""The package's exceptions."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._native import Batch


class ArticleError(ValueError):
    """An article was refused.

    `row` is its position in the input, from 0. If `StoryTracker.add_many` had begun to add, `batch`
    says what it added.
    """

    row: int
    batch: "Batch | None" = None

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker process sends its errors by pickle, and a batch belongs to its tracker.
        return type(self), self.args, vars(self) | {"batch": None}


class EditError(ValueError):
    """An edit names an article or a story that is not live."""


class SnapshotError(ValueError):
    """The bytes are not a whole snapshot."""
