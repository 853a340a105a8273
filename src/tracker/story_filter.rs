//! A story as one reader gets it: without hidden articles, and titled in a preferred language.

use super::story::Arrival;
use super::title::{Headline, Report, Reports};
use super::{Story, StoryArticle};
use crate::Language;

impl Story {
    /// The story made only of the articles that pass, as a [`View`](super::View) would give it.
    /// `None` if none passes. Use it on frozen stories.
    pub fn filtered(&self, passes: impl Fn(&StoryArticle) -> bool) -> Option<Self> {
        self.clone().into_filtered(passes)
    }

    /// The story titled in the first of these languages that it has a report in. If it has none,
    /// it is unchanged. Apply a filter before this, not after.
    pub fn in_languages(mut self, languages: &[Language]) -> Self {
        let mut reports = languages.iter().map(|&it| (it, self.reports_in(Some(it))));
        if let Some((language, reports)) = reports.find(|(_, reports)| !reports.is_empty())
            && language != self.title_article().language()
        {
            self.choose_title_among(&reports);
        }
        self
    }

    /// Up to `count` reports to show under the title, most typical first. They are in the title's
    /// language, repeat no headline, and leave out side angles.
    pub fn samples(&self, count: usize) -> Vec<&StoryArticle> {
        let reports = self.reports_in(Some(self.title_article().language()));
        let typical = self.candidates(&reports).typical();
        let mut seen =
            hashbrown::HashSet::<_>::from_iter([self.title_article().headline().to_lowercase()]);
        let samples = typical.into_iter().map(|position| &self.articles[reports[position]]);
        samples.filter(|it| seen.insert(it.headline().to_lowercase())).take(count).collect()
    }

    pub(super) fn into_filtered(self, passes: impl Fn(&StoryArticle) -> bool) -> Option<Self> {
        let is_visible = Vec::from_iter(self.articles.iter().map(passes));
        if !is_visible.contains(&false) {
            return Some(self);
        }
        // The visible positions of each report and its copies. The first of them is the report now.
        let positions = Vec::from_iter(0..self.articles.len());
        let groups = positions.chunk_by(|_, &next| self.articles[next].copy_of().is_some());
        let visible =
            |group: &[usize]| Vec::from_iter(group.iter().copied().filter(|&at| is_visible[at]));
        let mut groups = Vec::from_iter(groups.map(visible).filter(|group| !group.is_empty()));
        groups.sort_by_key(|group| self.arrivals[group[0]].order);

        let members = groups.iter().flat_map(|group| {
            group.iter().map(|&at| {
                let original = (at != group[0]).then(|| self.articles[group[0]].id());
                (self.articles[at].with_original(original), self.arrivals[at])
            })
        });
        let (articles, mut arrivals): (Vec<_>, Vec<_>) = members.unzip();
        Arrival::renumber(&mut arrivals);
        let dates = articles.iter().filter_map(StoryArticle::published);
        let dates = dates.filter(|&date| (self.first_time..=self.last_time).contains(&Some(date)));
        let (first_time, last_time) = (dates.clone().min(), dates.max());

        let pinned = groups.iter().flatten().position(|&at| at == self.title_article);
        let pinned = pinned.filter(|_| self.is_title_pinned);
        let title_article = pinned.unwrap_or_default();
        let mut story = Self { first_time, last_time, articles, arrivals, title_article, ..self };
        if groups.is_empty() {
            return None;
        }
        if pinned.is_none() {
            // The title in place won its place with the votes of hidden reports.
            story.choose_title_among(&story.reports_in(None));
        }
        Some(story)
    }

    /// The positions of the reports in one language, or in any.
    fn reports_in(&self, language: Option<Language>) -> Vec<usize> {
        let is_wanted = |article: &StoryArticle| {
            article.copy_of().is_none() && language.is_none_or(|it| it == article.language())
        };
        (0..self.articles.len()).filter(|&at| is_wanted(&self.articles[at])).collect()
    }

    fn choose_title_among(&mut self, reports: &[usize]) {
        let best = self.candidates(reports).replay();
        (self.title_article, self.is_title_pinned) = (reports[best], false);
        self.title = self.title_article().headline().to_owned();
    }

    fn candidates(&self, reports: &[usize]) -> Reports<impl Fn(usize) -> Report + use<>> {
        let reports = Vec::from_iter(reports.iter().enumerate().map(|(position, &at)| {
            let article = &self.articles[at];
            let (publisher, published) = (article.publisher().map(|it| it.id), article.published());
            Report { headline: Headline::of(article), publisher, published, position }
        }));
        Reports { count: reports.len(), get: move |position| reports[position] }
    }
}
