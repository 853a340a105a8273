import signal
from concurrent.futures import ThreadPoolExecutor

import newsclust
import pytest


def many(count, prefix=""):
    words = [f"w{number}x" for number in range(1009)]
    return [
        {"id": f"{prefix}{n}", "title": " ".join(words[n * step % 1009] for step in range(1, 12))}
        for n in range(count)
    ]


def test_threads_may_share_a_tracker():
    tracker = newsclust.StoryTracker()

    def work(thread):
        rows, changes = many(60, f"{thread}-"), []
        for row in rows[:30]:
            changes += tracker.add(row).changes
            tracker.view(lambda article: article.id < "3").top()
        return changes + tracker.add_many(rows[30:]).changes

    with ThreadPoolExecutor(6) as pool:
        numbers = [change.number for changes in pool.map(work, range(6)) for change in changes]
    assert tracker.article_count == 360
    assert sorted(numbers) == list(range(1, tracker.last_change_number + 1))


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")
def test_ctrl_c_stops_a_batch():
    tracker, rows = newsclust.StoryTracker(), many(200_000)

    def interrupt_if_adding(*_):
        try:
            repr(tracker)
        except RuntimeError:
            signal.setitimer(signal.ITIMER_REAL, 0)
            raise KeyboardInterrupt from None
        signal.setitimer(signal.ITIMER_REAL, 0.02)

    former = signal.signal(signal.SIGALRM, interrupt_if_adding)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.02)
        with pytest.raises(KeyboardInterrupt) as raised:
            tracker.add_many(rows)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, former)
    added = [id for id in raised.value.batch.article_ids if id is not None]
    assert len(added) == tracker.article_count < len(rows)
