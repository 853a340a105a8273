//! `newsclust labels`

use std::collections::HashSet;
use std::io::Write;

use anyhow::{Result, ensure};
use clap::Args;
use newsclust::label::{
    LabelCluster, LabelClusterer, LabelClustererBuilder, LabelTree, SearchResult,
};
use serde::Serialize;

use crate::flags::Preset;
use crate::input::{Input, InputFlags};
use crate::intake::Row;
use crate::output::{Format, OutputFlags, stdout, write_line};
use crate::view;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    #[command(flatten)]
    output: OutputFlags,
    /// The query that found a plain file of articles, which is then no label
    #[arg(long, value_name = "TEXT")]
    query: Option<String>,
    /// A label never to use; may be repeated
    #[arg(long, value_name = "LABEL")]
    block: Vec<String>,
    /// Which method to use
    #[arg(long, default_value = "default")]
    preset: Preset,
    #[command(flatten)]
    input: InputFlags,
}

const EXAMPLES: &str = r#"A line of input is one search:
  {"query": "jaguar", "results": [{"title": "...", "snippet": "...", "url": "..."}]}
Articles, in any format that `stories` reads, are the results of a single search.

Examples:
  newsclust labels searches.jsonl
  newsclust labels news.csv --query election --block "live updates" --format html > labels.html"#;

pub fn run(Flags { output, query, block, preset, input }: Flags) -> Result<()> {
    let builder = match preset {
        Preset::Default => LabelClusterer::builder(),
        Preset::Paper => LabelClustererBuilder::paper(),
    };
    let labeler = builder.block(block).build()?;
    let mut input = Input::of_words(input, None)?;
    input.reads_searches = true;
    let mut labelled = Vec::new();
    let mut articles = Vec::new();
    let mut cursor = input.cursor();
    while let Some(place) = cursor.advance()? {
        let read = match cursor.search() {
            Some(search) => search.and_then(|(query, rows)| {
                let found = Labelled::new(&labeler, query, rows, output.format);
                labelled.push(found.map_err(|cause| place.refuse(cause))?);
                Ok(())
            }),
            None => cursor.row().map(|row| articles.push(*row)),
        };
        read.or_else(|error| input.excuse(error))?;
    }
    ensure!(
        query.is_none() || !articles.is_empty() || labelled.is_empty(),
        "--query is for a file of articles, and each of these searches has its own"
    );
    if !articles.is_empty() {
        let label = || Labelled::new(&labeler, query.unwrap_or_default(), articles, output.format);
        labelled.push(input.progress.during("Labelling", label)?);
    }
    input.finish();
    write(labelled, &output)
}

/// One search with its labels.
struct Labelled {
    query: String,
    /// Empty if the format does not show results.
    results: Vec<view::Article>,
    ids: Vec<String>,
    tree: LabelTree,
}

impl Labelled {
    fn new(
        labeler: &LabelClusterer,
        query: String,
        rows: Vec<Row>,
        format: Format,
    ) -> Result<Self> {
        let shown = |row: &Row| row.shown().with_snippet(&row.article.body, &query);
        let shown = rows.iter().filter(|_| format != Format::Jsonl).map(shown).collect();
        let ids = rows.iter().map(|row| row.article.id.clone()).collect();
        let result = |Row { article, .. }| {
            let result =
                SearchResult::new(article.title, article.body).url(article.url.unwrap_or_default());
            article.language.into_iter().fold(result, SearchResult::language)
        };
        let tree = labeler.label(&query, &rows.into_iter().map(result).collect::<Vec<_>>())?;
        Ok(Self { query, results: shown, ids, tree })
    }

    /// Results that lose their last label become unclustered.
    fn keep_top(&mut self, top: usize) {
        self.tree.clusters.truncate(top);
        let kept: HashSet<_> = self.tree.clusters.iter().flat_map(LabelCluster::results).collect();
        self.tree.unclustered = (0..self.ids.len()).filter(|at| !kept.contains(at)).collect();
    }

    fn shown(self) -> view::Search {
        let labels = self.tree.clusters.iter().map(shown_label).collect();
        view::Search { query: self.query, results: self.results, ids: self.ids, labels }
    }
}

fn write(mut labelled: Vec<Labelled>, output: &OutputFlags) -> Result<()> {
    // The text format cuts its own list, and says how much it left out.
    if let Some(top) = output.top.filter(|_| output.format != Format::Text) {
        labelled.iter_mut().for_each(|search| search.keep_top(top));
    }
    let mut out = stdout();
    let shown = |all: Vec<Labelled>| all.into_iter().map(Labelled::shown).collect::<Vec<_>>();
    match output.format {
        Format::Jsonl | Format::Changes => {
            for Labelled { query, tree, .. } in &labelled {
                let clusters = tree.clusters.iter().map(ClusterAnswer::from).collect();
                write_line(&mut out, &Answer { query, clusters, unclustered: &tree.unclustered })?;
            }
        }
        Format::Csv => view::csv::labels(&mut out, &shown(labelled))?,
        Format::Html => view::html::labels(&mut out, &shown(labelled))?,
        Format::Text => view::terminal::labels(&mut out, &shown(labelled), output.layout())?,
    }
    Ok(out.flush()?)
}

fn positions(cluster: &LabelCluster) -> Vec<usize> {
    cluster.results().collect()
}

fn shown_label(cluster: &LabelCluster) -> view::Label {
    let children = cluster.children.iter().map(shown_label).collect();
    view::Label { text: cluster.label.clone(), results: positions(cluster), children }
}

/// A line of `--format jsonl`.
#[derive(Serialize)]
struct Answer<'a> {
    query: &'a str,
    clusters: Vec<ClusterAnswer<'a>>,
    unclustered: &'a [usize],
}

#[derive(Serialize)]
struct ClusterAnswer<'a> {
    label: &'a str,
    score: f32,
    docs: Vec<usize>,
    children: Vec<Self>,
}

impl<'a> From<&'a LabelCluster> for ClusterAnswer<'a> {
    fn from(cluster: &'a LabelCluster) -> Self {
        let children = cluster.children.iter().map(Self::from).collect();
        Self { label: &cluster.label, score: cluster.score, docs: positions(cluster), children }
    }
}
