//! The steps of the methods that need the whole input at once: K-Means and the paper's.

use anyhow::Result;
use newsclust::incremental::MeanIdfFilter;
use newsclust::text::{Analyzer, TextError};
use newsclust::{Article, Clusterer, Clustering, Document, GlobalIndex, IncrementalClusterer};

/// Both methods compare words alone. The time is there because the paper's freezes by it.
pub fn analyze(analyzer: &mut Analyzer, article: &Article) -> Result<Document, TextError> {
    let document = analyzer.analyze(&article.title, &article.body, article.language)?;
    Ok(article.published.into_iter().fold(document, Document::published))
}

/// The paper's incremental method: its junk filter over the whole corpus, then one pass.
pub fn paper_clustering(documents: Vec<Document>) -> Result<Clustering> {
    let (index, count) = (GlobalIndex::from_iter(&documents), documents.len());
    let is_kept = |(_, it): &(usize, Document)| !MeanIdfFilter::default().is_junk(it, &index);
    let (positions, kept): (Vec<_>, Vec<_>) =
        documents.into_iter().enumerate().filter(is_kept).unzip();
    let found = IncrementalClusterer::paper().cluster(&kept)?;
    let in_corpus =
        |members: &Vec<usize>| members.iter().map(|&member| positions[member]).collect();
    Ok(Clustering::new(count, found.clusters().iter().map(in_corpus).collect()))
}
