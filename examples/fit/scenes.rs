//! Small made-up feeds whose labels are a reader's.
//!
//! The corpora often call two reports one event when they share only a subject, and seldom show
//! that a shared name or template can mean nothing. These scenes do.

use std::sync::LazyLock;

use newsclust::{Article, Language, TermId, Timestamp};

use crate::corpus::{Labelled, UNJUDGED};
use crate::random::Random;
use crate::variations::{DAY, SOME_DAY, headlines, in_time_order, later, summarised};

/// How many scenes follow one busy stream.
const IN_A_CROWD: usize = 16;

static SCENES: LazyLock<Vec<Labelled>> = LazyLock::new(|| {
    let blocks = include_str!("scenes.txt").split("\n# ").skip(1);
    blocks.map(|block| parse(block).expect("scenes.txt has the format that it describes")).collect()
});

fn parse(block: &str) -> Option<Labelled> {
    let (heading, reports) = block.split_once('\n')?;
    let language = Language::from_tag(heading.split(' ').next()?);
    let report = |line: &str| {
        let [event, hours, title, body] = line.split('|').map(str::trim).collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let mut article = Article::new("", title).body(body);
        let seconds = SOME_DAY + (hours.parse::<f64>().ok()? * 3_600.0) as i64;
        article.published = Some(Timestamp::from_unix_seconds(seconds));
        article.language = language;
        Some((article, TermId::of(&format!("{heading} {event}")).get() as usize >> 1))
    };
    reports.trim_end().lines().map(report).collect()
}

/// A scene, with some reports left out and those of one day in another order.
fn retold(scene: &Labelled, random: &mut Random) -> Labelled {
    let left_out = random.below(4);
    let mut reports = scene.clone();
    reports.retain(|_| random.below(8) >= left_out);
    for (report, _) in &mut reports {
        report.published = later(report.published, random.below(DAY as usize / 4) as i64);
    }
    in_time_order(reports)
}

/// One scene, which needs no articles.
pub fn alone(_: Labelled, random: &mut Random) -> Labelled {
    retold(random.pick(&SCENES), random)
}

/// Some of the articles, spread over two days and not judged, and then several scenes.
pub fn in_a_crowd(mut articles: Labelled, random: &mut Random) -> Labelled {
    articles.truncate(*random.pick(&[200, 1_000]));
    let has_titles = articles.iter().all(|it| !it.0.title.is_empty());
    let shorten = if has_titles && random.below(2) == 0 { headlines } else { summarised };
    let mut articles = shorten(articles, random);
    let step = 2 * DAY / articles.len() as i64;
    for (before, (article, event)) in (1..).zip(articles.iter_mut().rev()) {
        article.published = Some(Timestamp::from_unix_seconds(SOME_DAY - before * step));
        *event = UNJUDGED;
    }
    let mut scenes = Vec::from_iter(SCENES.iter());
    random.shuffle(&mut scenes);
    articles.extend(scenes[..IN_A_CROWD].iter().flat_map(|scene| retold(scene, random)));
    in_time_order(articles)
}
