#!/usr/bin/env python3
"""Measure how much B-cubed F1 changes when labelled news is made messy.

Usage, after `cargo build --release --example newsclust`:
    tools/robustness.py FOLDER [MESS...]

FOLDER holds JSON Lines files of articles with an `event` label; the English ones are used. Each
figure is F1 on the messy articles less F1 on the clean ones. Exits with 1 if one is below -0.01,
except where a set has no titles and nothing can be learned: a source's own footer on its first
article, and notices that have no source.
"""

import html
import json
import os
import random
import subprocess
import sys
import unicodedata
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

Article = dict[str, Any]
Mess = Callable[[list[Article]], list[Article]]

COMMAND = os.environ.get("NEWSCLUST", "target/release/examples/newsclust")
LARGEST_LOSS = 0.01
FOOTER_WORDS = 60

# The last avoids the words that the library knows notices by, so it has to be learned.
NOTICES = (
    "Subscribe to continue reading. Already a subscriber? Sign in for unlimited digital access.",
    "We use cookies to improve your experience. Accept them, or manage your privacy settings.",
    "Good writing costs money: chip in a pound a week and the gate swings open, morning and night.",
)
FOOTER = (
    "{0} is an independent newsroom owned by its staff. Letters to the editors of {0} are welcome "
    "and may be shortened. Our podcast comes out each weekday, and our events team runs debates "
    "all year round. To license a photograph or correct a mistake, write to the standards desk. "
    "Nothing here may be copied without the written permission of {0}."
)


def rewritten(change: Callable[[str], str]) -> Mess:
    return lambda rows: [r | {"title": change(r["title"]), "body": change(r["body"])} for r in rows]


def as_html(body: str) -> str:
    escaped = html.escape(body).encode("ascii", "xmlcharrefreplace").decode()
    paragraphs = "".join(f"<p>{line.replace(', ', ',&nbsp;')}</p>" for line in escaped.split("\n"))
    return (
        '<nav><a href="/">Home</a> <a href="/sport">Sport</a></nav><style>p { margin: 0 }</style>'
        f'<div class="story">{paragraphs}</div><script>if (a<b) track("view");</script>'
    )


def decomposed(text: str) -> str:
    return unicodedata.normalize("NFD", text.replace("'", "\u2019").replace('"', "\u201d"))


def branded(rows: list[Article], footer: Callable[[str], str]) -> list[Article]:
    def brand(row: Article) -> Article:
        source = row.get("source")
        if not source:
            return row
        title = row["title"] and f"{row['title']} - {source}"
        return row | {"title": title, "body": f"{row['body']} {footer(source)}"}

    return [brand(row) for row in rows]


def with_own_footers(rows: list[Article]) -> list[Article]:
    """Each source's footer is its own draw from the words of the set."""
    words = sorted({word for row in rows[:500] for word in f"{row['title']} {row['body']}".split()})
    return branded(rows, lambda source: " ".join(random.Random(source).sample(words, FOOTER_WORDS)))


def with_a_fifth_replaced(rows: list[Article], bodies: tuple[str, ...]) -> list[Article]:
    chosen = set(random.Random(0).sample(range(len(rows)), len(rows) // 5))
    return [r | {"body": bodies[i % len(bodies)]} if i in chosen else r for i, r in enumerate(rows)]


def with_round_ups(rows: list[Article]) -> list[Article]:
    """After every fiftieth article, an unlabelled one made of the openings of four recent ones."""
    rng = random.Random(0)
    messy = []
    for index, row in enumerate(rows, 1):
        messy.append(row)
        if index % 50 == 0:
            items = rng.sample(rows[index - 50 : index], 4)
            body = "\n\n".join(f"{item['title']}. {item['body'][:400]}" for item in items)
            round_up = {"id": f"round-up-{index}", "title": "The day in brief", "body": body}
            messy.append(row | round_up | {"event": None})
    return messy


MESSES: dict[str, Mess] = {
    "html": lambda rows: [row | {"body": as_html(row["body"])} for row in rows],
    "upper": rewritten(str.upper),
    "nfd": rewritten(decomposed),
    "no-lang": lambda rows: [row | {"lang": None} for row in rows],
    "footer": lambda rows: branded(rows, FOOTER.format),
    "own-footer": with_own_footers,
    "paywall": lambda rows: with_a_fifth_replaced(rows, NOTICES),
    "round-ups": with_round_ups,
}


def f1(rows: list[Article]) -> float:
    """B-cubed F1 of the command's stories, over the articles that have a label."""
    lines = "".join(json.dumps(row | {"event": None}, ensure_ascii=False) + "\n" for row in rows)
    command = [COMMAND, "stories", "-", "--format", "jsonl"]
    output = subprocess.check_output(command, input=lines.encode()).splitlines()
    found = zip(rows, (json.loads(line)["story"] for line in output), strict=True)
    pairs = [(row["event"], story) for row, story in found if row["event"] is not None]
    events, stories = Counter(e for e, _ in pairs), Counter(s for _, s in pairs)
    precision = sum(n * n / stories[story] for (_, story), n in Counter(pairs).items())
    recall = sum(n * n / events[event] for (event, _), n in Counter(pairs).items())
    return 2 * precision * recall / (precision + recall) / len(pairs)


def labelled_english(path: Path) -> list[Article]:
    with path.open(encoding="utf-8") as lines:
        first = json.loads(next(lines))
        if first.get("event") is None or first.get("lang") != "en":
            return []
        return [{"title": "", "body": ""} | row for row in (first, *map(json.loads, lines))]


def main(folder: str, names: list[str]) -> bool:
    print(f"{'':14}{'clean':>7}" + "".join(f"{name:>11}" for name in names))
    worst = 0.0
    for path in sorted(Path(folder).glob("*.jsonl")):
        if rows := labelled_english(path):
            clean = f1(rows)
            # A paywall hides the body, so the fair comparison is with no body.
            bases = (
                {"paywall": f1(with_a_fifth_replaced(rows, ("",)))} if "paywall" in names else {}
            )
            changes = [f1(MESSES[name](rows)) - bases.get(name, clean) for name in names]
            print(f"{path.stem:14}{clean:7.3f}" + "".join(f"{c:+11.3f}" for c in changes))
            unlearnable = "own-footer" if any(row.get("source") for row in rows) else "paywall"
            excused = None if any(row["title"] for row in rows) else unlearnable
            worst = min([worst, *(c for n, c in zip(names, changes, strict=True) if n != excused)])
    return worst >= -LARGEST_LOSS


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(MESSES):
        sys.exit(f"{__doc__}\nThe messes are: {', '.join(MESSES)}")
    sys.exit(0 if main(sys.argv[1], sys.argv[2:] or list(MESSES)) else 1)
