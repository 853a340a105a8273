import doctest
import inspect
import re
import subprocess
import sys

import newsclust
import numpy as np
import pytest
from sklearn.base import clone
from sklearn.pipeline import make_pipeline


@pytest.mark.parametrize("page", ["docs/python.md", "bindings/python/README.md"])
def test_the_manuals_snippets_run(root, monkeypatch, page):
    monkeypatch.chdir(root)
    snippets = re.findall(r"```python\n(.*?)```", (root / page).read_text("utf-8"), re.DOTALL)
    assert snippets
    exec("\n".join(snippets), {})


def test_everything_public_has_a_docstring_whose_examples_run():
    items = [getattr(newsclust, name) for name in newsclust.__all__ if name[0] != "_"]
    classes = [vars(item) for item in items if inspect.isclass(item)]
    members = [member for it in classes for name, member in it.items() if name[0] != "_"]
    assert [it for it in items + members if it is not None and not it.__doc__] == []
    results = doctest.testmod(newsclust)
    assert results.attempted and not results.failed


def test_no_other_package_is_needed():
    program = """
import sys
sys.modules.update(dict.fromkeys(["numpy", "pandas", "polars", "sklearn", "typing_extensions"]))
from newsclust import *
assert stories([{"title": "Ferry aground", "time": "2026-03-09"}], [[0.5, 1.0]]) == [1]
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_estimator_stands_in_for_a_clusterer(feed):
    estimator = clone(newsclust.StoryClusterer()).set_params(granularity=0.2)
    labels = make_pipeline(estimator).fit_predict(feed)
    stories = np.array(newsclust.stories(feed, granularity=0.2))
    assert (np.equal.outer(labels, labels) == np.equal.outer(stories, stories)).all()
    assert sorted(set(estimator.labels_)) == list(range(estimator.n_clusters_))
