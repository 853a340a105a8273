#!/usr/bin/env python3
"""Run a scoreboard, and exit with 1 if quality on real news has fallen below its floors.

Usage: tools/floors.py SCOREBOARD
"""

import ast
import re
import subprocess
import sys

MEAN_F1 = 0.875
BELOW_BEST_PEER = 0.015
FEEDS_MEAN_F1 = 0.82
LABELS = {"ari": 0.60, "f1": 0.65, "label": 0.65}
STORYLINES = {"F1": 0.59, "precision": 0.70}
TITLES = {"unfit": (0.0, 0.01), "typical": (0.90, 1.0), "side": (0.0, 0.03)}


def table(scoreboard: str, name: str) -> str:
    text = subprocess.check_output([sys.executable, scoreboard, name], text=True)
    print(text, end="")
    return text


def main(scoreboard: str) -> None:
    rows = re.findall(r"(\S+) +F1 (\S+) \(best peer (\S+)\)", table(scoreboard, "stories"))
    found = {name: float(f1) for name, f1, _ in rows}
    floors = {name: round(float(peer) - BELOW_BEST_PEER, 3) for name, _, peer in rows}
    floors |= {"mean": MEAN_F1} | LABELS
    found |= ast.literal_eval(table(scoreboard, "labels").splitlines()[0].split(maxsplit=1)[1])
    faults = [f"{name} is below {floor}" for name, floor in floors.items() if found[name] < floor]
    feeds = dict(re.findall(r"(\S+) +f1 (\d\.\d+)", table(scoreboard, "feeds")))
    if float(feeds["mean"]) < FEEDS_MEAN_F1:
        faults.append(f"the small feeds' mean is below {FEEDS_MEAN_F1}")
    for line in table(scoreboard, "titles").splitlines():
        corpus, *scores = line.split()
        for name, score in zip(scores[::2], scores[1::2], strict=True):
            least, most = TITLES[name]
            if not least <= float(score) <= most:
                faults.append(f"{name} on {corpus} is outside {least} to {most}")
    storylines = dict(re.findall(r"(\w+) (\d\.\d+)", table(scoreboard, "storylines")))
    for name, floor in STORYLINES.items():
        if float(storylines[name]) < floor:
            faults.append(f"the storylines' {name} is below {floor}")
    if faults:
        sys.exit("; ".join(faults))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
