//! The front of the label module.

use std::sync::Arc;

use super::builder::Settings;
use super::corpus::Corpus;
use super::reader::{self, Input};
use super::site_names::split_off_sites;
use super::tree::flatten;
use super::{LabelClustererBuilder, LabelError, LabelTree, Method, Search, SearchResult};
use super::{group_first, keywords, label_first, topics};
use crate::pool::Pool;
use crate::text::Analyzer;
use crate::{Clusterer, Clustering, Language};

/// Groups the results of a search into a small tree of labelled clusters.
///
/// The order of the results changes neither the clusters nor their labels. Time and memory are
/// linear in their number. One clusterer can serve many threads at once; keep it between searches,
/// since it remembers stems.
///
/// ```
/// use newsclust::label::{LabelClusterer, SearchResult};
///
/// let results = [
///     SearchResult::new("Mercury, the planet", "The planet nearest the Sun has a short orbit."),
///     SearchResult::new("Mercury poisoning", "Toxic levels in fish are a risk to health."),
///     SearchResult::new("A probe reaches Mercury", "It is now in orbit around the planet."),
///     SearchResult::new("Which fish are safe?", "How to avoid mercury poisoning."),
/// ];
/// let tree = LabelClusterer::new().label("mercury", &results)?;
///
/// let poisoning = tree.clusters.iter().find(|cluster| cluster.label == "mercury poisoning");
/// assert_eq!(tree.clusters.len(), 2);
/// assert!(poisoning.unwrap().results().all(|result| result == 1 || result == 3));
/// # Ok::<(), newsclust::label::LabelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct LabelClusterer {
    settings: Settings,
    /// Analysers with warm caches that no call is using.
    idle: Arc<Pool<Analyzer>>,
}

impl LabelClusterer {
    /// The most results in one search.
    pub const MAX_RESULTS: usize = 100_000;

    /// Groups first and names afterwards, with the default settings.
    pub fn new() -> Self {
        Self::with_settings(Self::builder().0)
    }

    /// NeSReC as published. See [`LabelClustererBuilder::paper`].
    pub fn paper() -> Self {
        Self::with_settings(LabelClustererBuilder::paper().0)
    }

    /// The default settings, to be changed.
    pub fn builder() -> LabelClustererBuilder {
        LabelClustererBuilder::default()
    }

    pub(super) fn with_settings(settings: Settings) -> Self {
        Self { settings, idle: Arc::default() }
    }

    /// The clusters among the results of a query, which may be empty.
    ///
    /// Up to 500 characters of each title and snippet are read. Of a longer snippet whose opening
    /// does not mention the query, they are the sentences that do.
    ///
    /// # Errors
    ///
    /// If there are more than [`MAX_RESULTS`](Self::MAX_RESULTS) results.
    pub fn label(&self, query: &str, results: &[SearchResult]) -> Result<LabelTree, LabelError> {
        Self::check_count(results.len())?;
        let inputs = results.iter().map(|result| {
            let SearchResult { title, snippet, language, .. } = result;
            Input { title, snippet, language: *language, site: "" }
        });
        let clusters = match self.settings.method {
            Method::LabelFirst => {
                label_first::clusters(&self.read(query, inputs, usize::MAX), &self.settings)
            }
            Method::GroupFirst => {
                let sites = split_off_sites(results);
                let inputs = inputs.zip(&sites);
                let inputs = inputs.map(|(input, (title, site))| Input { title, site, ..input });
                group_first::clusters(&self.read(query, inputs, usize::MAX), &self.settings)
            }
        };
        Ok(LabelTree::new(results.len(), clusters))
    }

    /// Up to `count` phrases that say what some texts on one subject are about, best first. No two
    /// share a word of substance.
    ///
    /// Equal texts count once. Of more than 200 distinct texts, 200 chosen by content are read.
    ///
    /// ```
    /// let titles = ["Bank of England holds rates", "No change in rates from the Bank of England"];
    /// let keywords = newsclust::label::LabelClusterer::new().keywords(&titles, None, 2);
    /// assert_eq!(keywords, ["Bank of England", "rates"]);
    /// ```
    pub fn keywords(
        &self,
        texts: &[&str],
        language: Option<Language>,
        count: usize,
    ) -> Vec<String> {
        let inputs = texts.iter().map(|&title| Input { title, language, ..Input::default() });
        keywords::choose(self.read("", inputs, keywords::MAX_TEXTS), &self.settings, count)
    }

    /// The topics among stories, each of which is given as some of its titles and their language.
    pub(crate) fn topics(
        &self,
        stories: &[(Vec<&str>, Option<Language>)],
    ) -> Result<Vec<topics::Topic>, LabelError> {
        Self::check_count(stories.len())?;
        let titles = stories.iter().enumerate().flat_map(|(story, (titles, language))| {
            titles.iter().map(move |&title| {
                (story, Input { title, language: *language, ..Input::default() })
            })
        });
        let (story_of, inputs): (Vec<_>, Vec<_>) = titles.unzip();
        Ok(topics::find(&self.read("", inputs.into_iter(), usize::MAX), &story_of, &self.settings))
    }

    fn check_count(got: usize) -> Result<(), LabelError> {
        let limit = Self::MAX_RESULTS;
        if got <= limit { Ok(()) } else { Err(LabelError::TooManyResults { limit, got }) }
    }

    fn read<'a>(
        &self,
        query: &str,
        inputs: impl Iterator<Item = Input<'a>>,
        limit: usize,
    ) -> Corpus {
        self.idle.lend_or(
            || self.settings.analyzer.clone(),
            |analyzer| reader::read(analyzer, query, &self.settings.blocked, inputs, limit),
        )
    }
}

impl Default for LabelClusterer {
    fn default() -> Self {
        Self::new()
    }
}

/// The top level of the tree, without its labels.
impl Clusterer for LabelClusterer {
    type Input = Search;
    type Error = LabelError;

    fn cluster(&self, search: &Search) -> Result<Clustering, LabelError> {
        let tree = self.label(&search.query, &search.results)?;
        Ok(flatten(search.results.len(), &tree.clusters))
    }
}
