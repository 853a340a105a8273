//! The whole input analysed at once, for the methods that need it: K-Means and the paper's.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::num::NonZeroUsize;

use anyhow::Result;
use newsclust::label::LabelClusterer;
use newsclust::text::{Analyzer, plain_text, plain_title};
use newsclust::{Article, Clustering, Document, Language};

use crate::input::Input;
use crate::intake::Row;
use crate::intake::whole::analyze;
use crate::ledger::{Entry, Ledger, put};
use crate::output::{KEYWORDS, Keep, Listed, StoryOutput};
use crate::{pipeline, view};

/// The distinct articles in time order, with an item of each list for each entry of the ledger.
#[derive(Default)]
pub struct Corpus {
    pub ledger: Ledger,
    languages: Vec<Language>,
    /// `None` if the format does not show stories.
    shown: Vec<Option<view::Article>>,
}

impl Corpus {
    /// Reads and analyses the input, keeping what the output needs. There is a document for each entry.
    pub fn read(
        input: &Input,
        analyzer: &Analyzer,
        threads: NonZeroUsize,
        keep: Keep,
    ) -> Result<(Self, Vec<Document>)> {
        input.in_time_order(|rows| {
            let (mut corpus, mut documents, mut analyzer) =
                (Self::default(), Vec::new(), analyzer.clone());
            pipeline::run(
                input,
                rows,
                threads,
                move |place, row| {
                    let document = analyze(&mut analyzer, &row.article)
                        .map_err(|cause| place.refuse(cause))?;
                    let shown = keep.stories.then(|| row.shown());
                    Ok((place, Entry::new(&row, keep.titles), document, shown))
                },
                |(place, entry, document, shown)| {
                    let position = corpus.ledger.enter(place.index, entry, false);
                    put(&mut corpus.languages, position, document.language());
                    put(&mut documents, position, document);
                    put(&mut corpus.shown, position, shown);
                    Ok(())
                },
            )?;
            Ok((corpus, documents))
        })
    }

    /// Writes each cluster as a story, numbered from 1.
    pub fn write(mut self, found: &Clustering, output: &StoryOutput) -> Result<()> {
        for (story, members) in (1..).zip(found.clusters()) {
            members
                .iter()
                .for_each(|&member| self.ledger.entries_mut()[member].story = Some(story));
        }
        let mut ranked: Vec<_> = (1..).zip(found.clusters()).collect();
        ranked.sort_by_key(|(_, members)| Reverse(members.len()));
        let labeler = LabelClusterer::new();
        let stories = ranked.into_iter().enumerate().map(|(rank, (id, members))| {
            let articles = members.iter().filter_map(|&member| self.shown[member].take());
            let languages = Vec::from_iter(members.iter().map(|&it| self.languages[it]));
            let story = shown_story(id, articles.collect(), &labeler, languages[0]);
            let mut articles = story.reports.iter().map(|report| &report.article);
            let first = articles.clone().find(|article| article.time == story.first);
            let titled = articles.find(|article| article.title == story.title);
            Listed {
                storyline: None,
                id,
                rank,
                independent_sources: story.sources.len(),
                languages,
                first_source: first.and_then(|article| article.source.clone()),
                title_url: titled.and_then(|article| article.url.clone()),
                story,
            }
        });
        // Keywords and samples were found already, to choose each title.
        output.write(&self.ledger, view::Order::Size, || stories.collect(), |_| ())
    }
}

impl Row {
    /// The row as a view lists it. One without a title shows the start of its body.
    pub fn shown(&self) -> view::Article {
        const SHOWN_WORDS: usize = 20;
        let Article { id, title, body, url, published, .. } = &self.article;
        let stand_in = || plain_text(if body.is_empty() { id } else { body });
        let text = if title.is_empty() { stand_in() } else { plain_title(title) };
        let most = if title.is_empty() { SHOWN_WORDS } else { usize::MAX };
        let title = text.split_whitespace().take(most).collect::<Vec<_>>().join(" ");
        let (source, url) = (self.source().map(str::to_owned), url.clone());
        view::Article { title, snippet: String::new(), source, url, time: *published }
    }
}

/// A cluster under the first of its headlines with the most keywords. The next are its samples.
fn shown_story(
    id: u64,
    articles: Vec<view::Article>,
    labeler: &LabelClusterer,
    language: Language,
) -> view::Story {
    let titles: Vec<&str> = articles.iter().map(|article| article.title.as_str()).collect();
    let keywords = labeler.keywords(&titles, Some(language), KEYWORDS);
    let held = |title: &str| keywords.iter().filter(|&keyword| title.contains(keyword)).count();
    let mut typical = Vec::from_iter(titles.iter().copied().enumerate());
    typical.sort_by_cached_key(|(_, title)| Reverse(held(title)));
    let mut seen = HashSet::new();
    typical.retain(|(_, title)| seen.insert(*title));
    let title = typical.first().map_or("", |&(_, title)| title);
    let samples = typical.iter().skip(1).take(view::SAMPLES);
    let samples = samples.map(|&(report, title)| view::Sample { report, headline: title.into() });
    let mut seen = HashSet::new();
    let sources = articles.iter().filter_map(|article| article.source.as_ref());
    let times = || articles.iter().filter_map(|article| article.time);
    view::Story {
        id,
        title: title.to_owned(),
        keywords,
        names: Vec::new(),
        earlier: Vec::new(),
        samples: samples.collect(),
        sources: sources.filter(|&source| seen.insert(source)).cloned().collect(),
        first: times().min(),
        last: times().max(),
        reports: articles
            .into_iter()
            .map(|article| view::Report { article, copies: vec![] })
            .collect(),
    }
}
