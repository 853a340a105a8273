//! The functions that take a whole input at once.

use hashbrown::HashMap;
use newsclust::kmeans::KMeansBuilder;
use newsclust::label::{LabelClusterer, LabelClustererBuilder, SearchResult};
use newsclust::text::Analyzer;
use newsclust::tracker::{CalibrateError, StoryTracker, StoryTrackerBuilder};
use newsclust::{Clusterer, Clustering, Document, KMeans};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::batch::{Added, in_order};
use crate::errors::{bad_row, bad_value};
use crate::input::{Reading, Rows};
use crate::intake::Row;
use crate::intake::whole::{analyze, paper_clustering};
use crate::interrupt::{Signals, wait_for};
use crate::results::{Calibration, Label};
use crate::settings::{self, Preset};

/// Groups articles into stories, and returns a story id for each, in input order.
///
/// `articles` is a list of strings, a list of dicts, or a pandas or polars DataFrame. `embeddings`
/// has a vector for each. `granularity` runs from 0 (single events) to 1 (running stories), and is
/// 0.5 by default. `preset="paper"` is the published method, which gives `None` for an article
/// that it sets aside.
#[pyfunction]
#[pyo3(signature = (articles, embeddings = None, *, granularity = None, preset = "default", **reading))]
pub fn stories(
    articles: &Bound<'_, PyAny>,
    embeddings: Option<&Bound<'_, PyAny>>,
    granularity: Option<f32>,
    preset: &str,
    reading: Option<&Bound<'_, PyDict>>,
) -> PyResult<Vec<Option<u64>>> {
    let (py, reading) = (articles.py(), Reading::new(reading)?);
    if Preset::named(preset)? == Preset::Paper {
        if granularity.is_some() || embeddings.is_some() {
            return Err(bad_value("the paper preset takes no granularity and no embeddings"));
        }
        let rows = reading.rows(articles, None)?;
        return py.detach(|| cluster(rows, Analyzer::paper(), paper_clustering));
    }
    let builder =
        granularity.into_iter().fold(StoryTracker::builder(), StoryTrackerBuilder::granularity);
    let mut tracker = builder.build().map_err(bad_value)?;
    tracker.limit_present(settings::now());
    let rows = reading.rows(articles, embeddings)?;
    py.detach(move || {
        let (added, outcome) = Added::run(&mut tracker, in_order(rows, None)?, false);
        outcome.map(|()| added.stories)
    })
}

/// Parts articles into `k` groups, and returns each one's group, from 1, in input order.
///
/// An article with no terms has `None`. `seed` decides where the search starts.
#[pyfunction]
#[pyo3(signature = (articles, k, *, seed = 0, preset = "default", **reading))]
pub fn kmeans(
    articles: &Bound<'_, PyAny>,
    k: i64,
    seed: u64,
    preset: &str,
    reading: Option<&Bound<'_, PyDict>>,
) -> PyResult<Vec<Option<u64>>> {
    let k = usize::try_from(k).map_err(|_| bad_value(format!("k must be at least 1, got {k}")))?;
    let (builder, analyzer) = match Preset::named(preset)? {
        Preset::Default => (KMeans::builder(k), Analyzer::new()),
        Preset::Paper => (KMeansBuilder::paper(k), Analyzer::paper()),
    };
    let kmeans = builder.seed(seed).build().map_err(bad_value)?;
    let rows = Reading::new(reading)?.rows(articles, None)?;
    articles
        .py()
        .detach(|| cluster(rows, analyzer, move |documents| Ok(kmeans.cluster(&documents)?)))
}

/// Gives the distinct articles to a method that needs all at once, and numbers its clusters from 1.
fn cluster(
    rows: Rows,
    mut analyzer: Analyzer,
    method: impl FnOnce(Vec<Document>) -> anyhow::Result<Clustering> + Send + 'static,
) -> PyResult<Vec<Option<u64>>> {
    let (mut documents, mut by_id) = (Vec::new(), HashMap::new());
    let (mut document_of_row, mut signals) = (vec![0; rows.len()], Signals::new());
    for (position, row) in in_order(rows, None)? {
        signals.check()?;
        let document = analyze(&mut analyzer, &row.article).map_err(|it| bad_row(position, it))?;
        let index = *by_id.entry(row.article.id).or_insert(documents.len());
        match documents.get_mut(index) {
            Some(earlier_version) => *earlier_version = document,
            None => documents.push(document),
        }
        document_of_row[position] = index;
    }
    let mut numbers = vec![None; documents.len()];
    let found = wait_for(move || method(documents))?.map_err(bad_value)?;
    for (number, members) in (1..).zip(found.clusters()) {
        members.iter().for_each(|&member| numbers[member] = Some(number));
    }
    Ok(document_of_row.into_iter().map(|index| numbers[index]).collect())
}

/// Groups the results of a search under readable labels, best first.
///
/// `results` are read as articles are, and their dates are not used. A result may be under several
/// labels, or under none. No label holds only words of the `query`, or a phrase of `block`.
#[pyfunction]
#[pyo3(signature = (query, results, *, block = None, preset = "default", **reading))]
pub fn labels(
    query: &str,
    results: &Bound<'_, PyAny>,
    block: Option<Vec<String>>,
    preset: &str,
    reading: Option<&Bound<'_, PyDict>>,
) -> PyResult<Vec<Label>> {
    let builder = match Preset::named(preset)? {
        Preset::Default => LabelClusterer::builder(),
        Preset::Paper => LabelClustererBuilder::paper(),
    };
    let labeler = builder.block(block.unwrap_or_default()).build().map_err(bad_value)?;
    let rows = Reading::new(reading)?.of_search_results().rows(results, None)?;
    let tree = results.py().detach(|| {
        let results = rows.into_iter().map(|row| {
            let article = row.article;
            let result = SearchResult::new(article.title, article.body);
            let result = result.url(article.url.unwrap_or_default());
            article.language.into_iter().fold(result, SearchResult::language)
        });
        labeler.label(query, &Vec::from_iter(results))
    });
    Ok(tree.map_err(bad_value)?.clusters.iter().map(Label::from).collect())
}

/// Finds the granularity that best matches a labelled sample.
///
/// Give a few hundred consecutive articles, and in `events` an equal value for those of one story.
#[pyfunction]
#[pyo3(signature = (articles, events, embeddings = None, **reading))]
pub fn calibrate(
    articles: &Bound<'_, PyAny>,
    events: &Bound<'_, PyAny>,
    embeddings: Option<&Bound<'_, PyAny>>,
    reading: Option<&Bound<'_, PyDict>>,
) -> PyResult<Calibration> {
    let rows = Reading::new(reading)?.rows(articles, embeddings)?;
    let numbers = PyDict::new(articles.py());
    let number = |event| numbers.call_method1("setdefault", (event, numbers.len()))?.extract();
    let events: Vec<usize> =
        events.try_iter()?.map(|event| number(event?)).collect::<PyResult<_>>()?;
    if events.len() != rows.len() {
        let (given, needed) = (events.len(), rows.len());
        return Err(bad_value(format!("there are {given} events for {needed} articles")));
    }
    articles.py().detach(|| {
        let labelled =
            |(position, row): (usize, Box<Row>)| (position, (row.article, events[position]));
        let (positions, sample): (Vec<_>, Vec<_>) =
            in_order(rows, None)?.into_iter().map(labelled).unzip();
        match wait_for(|| StoryTracker::builder().calibrate(sample))? {
            Ok(found) => Ok(found.into()),
            Err(CalibrateError::Article { position, error }) => {
                Err(bad_row(positions[position], error))
            }
            Err(other) => Err(bad_value(other)),
        }
    })
}
