"""All samples are model-written."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def feed():
    lines = (ROOT / "examples/data/feed.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


@pytest.fixture
def command(tmp_path):
    """Runs the newsclust command on rows, and gives its JSON lines."""
    program = os.environ.get("NEWSCLUST", ROOT / "target/debug/examples/newsclust")

    def run(subcommand, rows, *flags):
        file = tmp_path / "rows.jsonl"
        file.write_text("".join(json.dumps(row) + "\n" for row in rows))
        output = subprocess.check_output([program, subcommand, file, "--format", "jsonl", *flags])
        return [json.loads(line) for line in output.splitlines()]

    return run
