//! Which stories and rows are written, and in what order. None of it changes the grouping.

use std::cmp::Reverse;
use std::collections::HashMap;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use newsclust::Timestamp;

use super::Listed;
use crate::intake::dates;
use crate::ledger::{Entry, Ledger};
use crate::view::Order;

#[derive(Args, Default, PartialEq)]
pub struct Selection {
    /// What a row of csv or jsonl stands for [default: article]
    #[arg(long, value_name = "WHAT")]
    pub per: Option<Per>,
    /// Write only what was reported from this time on, such as 2026, 2026-02 or 2026-02-10
    #[arg(long, value_name = "TIME", value_parser = |text: &str| dates::period(text).map(|it| it.0))]
    since: Option<Timestamp>,
    /// Write only what was reported up to the end of this year, month, day or time
    #[arg(long, value_name = "TIME", value_parser = |text: &str| dates::period(text).map(|it| it.1))]
    until: Option<Timestamp>,
    /// With --state, write only what this run added
    #[arg(long)]
    pub new: bool,
    /// The order of the stories. Without it, rows for articles are in input order
    #[arg(long, value_name = "ORDER")]
    pub sort: Option<Sort>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Per {
    /// Each row of the input
    Article,
    /// Each story
    Story,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Sort {
    /// As on the front page
    Rank,
    /// The most sources first
    Sources,
    /// The most articles first
    #[value(alias = "size")]
    Articles,
    /// By the first report, oldest first
    #[value(alias = "oldest")]
    First,
    /// By the last report, newest first
    #[value(alias = "newest")]
    Last,
}

impl Selection {
    pub fn check(&self) -> Result<()> {
        let is_backwards = self.since.zip(self.until).is_some_and(|(since, until)| since > until);
        ensure!(!is_backwards, "--since is later than --until");
        Ok(())
    }

    /// Keeps the stories that were running in the period, and sorts them. Equals keep their rank.
    pub fn apply(&self, stories: &mut Vec<Listed>) {
        stories.retain(|it| self.overlaps(it.story.first, it.story.last));
        match self.sort {
            None | Some(Sort::Rank) => {}
            Some(Sort::Sources) => {
                stories.sort_by_key(|it| Reverse((it.story.sources.len(), it.independent_sources)));
            }
            Some(Sort::Articles) => stories.sort_by_key(|it| Reverse(it.languages.len())),
            Some(Sort::First) => {
                stories.sort_by_key(|it| (it.story.first.is_none(), it.story.first));
            }
            Some(Sort::Last) => stories.sort_by_key(|it| Reverse(it.story.last)),
        }
    }

    /// The order after [`apply`](Self::apply), given the one before.
    pub fn order(&self, ranked: Order) -> Order {
        match self.sort {
            None | Some(Sort::Rank) => ranked,
            Some(Sort::Sources) => Order::Sources,
            Some(Sort::Articles) => Order::Size,
            Some(Sort::First) => Order::Oldest,
            Some(Sort::Last) => Order::Newest,
        }
    }

    /// The rows that are dated in the period. If `is_limited`, they must be in one of `stories`.
    pub fn rows<'a>(
        &self,
        ledger: &'a Ledger,
        stories: &[Listed],
        is_limited: bool,
    ) -> Vec<&'a Entry> {
        let positions: HashMap<_, _> = stories.iter().map(|it| it.id).zip(0_usize..).collect();
        let position = |entry: &Entry| positions.get(&entry.story?).copied();
        let mut rows: Vec<_> = ledger
            .rows()
            .filter(|entry| self.overlaps(entry.time, entry.time))
            .filter(|entry| entry.is_new || !self.new)
            .filter(|entry| !is_limited || position(entry).is_some())
            .collect();
        if self.sort.is_some() {
            rows.sort_by_cached_key(|entry| position(entry).unwrap_or(usize::MAX));
        }
        rows
    }

    /// What has no date is in no period.
    fn overlaps(&self, first: Option<Timestamp>, last: Option<Timestamp>) -> bool {
        self.since.is_none_or(|since| last.is_some_and(|last| last >= since))
            && self.until.is_none_or(|until| first.is_some_and(|first| first <= until))
    }
}
