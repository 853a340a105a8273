"""Opens the command's pages in Chromium.

NEWSCLUST names the built command, and CHROMIUM the browser if it is not `chromium` on the PATH.
"""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
COMMAND = os.environ.get("NEWSCLUST", ROOT / "target/debug/examples/newsclust")


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        assert path, "install Chromium, or name it in CHROMIUM"
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def write(tmp_path):
    """Runs the command on some rows, and returns the address of the page."""

    def run(rows, subcommand="stories"):
        source, target = tmp_path / "rows.jsonl", tmp_path / "page.html"
        source.write_text("".join(json.dumps(row) + "\n" for row in rows))
        command = [COMMAND, subcommand, source, "--format", "html"]
        target.write_bytes(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        return target.as_uri()

    return run


@pytest.fixture
def show(browser, write):
    """Opens the page of some rows. An error in its script fails the test."""
    page = browser.new_page(viewport={"width": 1200, "height": 800})
    errors = []
    page.on("pageerror", lambda error: errors.append(error))

    def run(rows, subcommand="stories"):
        page.goto(write(rows, subcommand))
        return page

    yield run
    page.close()
    assert errors == []
