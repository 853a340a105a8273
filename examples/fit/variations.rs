//! Changes to labelled articles.
//!
//! Each corpus has one kind of text, one pace and one idea of an event. Without variations, a fit
//! learns to tell the corpora apart by their form, and then fails on any other. Further variations
//! add what readers meet and the corpora lack: notices, columns and round-ups.

use newsclust::{Article, TermId, Timestamp};

use crate::corpus::Labelled;
use crate::random::Random;

pub type Variation = fn(Labelled, &mut Random) -> Labelled;

pub const DAY: i64 = 86_400;
pub const SOME_DAY: i64 = 1_800_000_000;
const HEADLINE_WORDS: usize = 14;
const SUMMARY_CHARACTERS: usize = 300;
/// Events that a variation makes up are numbered from here.
const MADE_UP: usize = 1 << 30;

fn each(mut articles: Labelled, mut change: impl FnMut(&mut Article, usize)) -> Labelled {
    articles.iter_mut().for_each(|(article, event)| change(article, *event));
    articles
}

pub fn in_time_order(mut articles: Labelled) -> Labelled {
    articles.sort_by_key(|(article, _)| article.published);
    articles
}

pub fn later(time: Option<Timestamp>, seconds: i64) -> Option<Timestamp> {
    time.map(|time| Timestamp::from_unix_seconds(time.unix_seconds() + seconds))
}

pub fn unchanged(articles: Labelled, _: &mut Random) -> Labelled {
    articles
}

pub fn summarised(articles: Labelled, _: &mut Random) -> Labelled {
    each(articles, |it, _| it.body = it.body.chars().take(SUMMARY_CHARACTERS).collect())
}

pub fn headlines(articles: Labelled, _: &mut Random) -> Labelled {
    each(articles, |it, _| it.body.clear())
}

pub fn titles_or_first_words(articles: Labelled) -> Labelled {
    each(articles, |it, _| {
        let body = std::mem::take(&mut it.body);
        if it.title.is_empty() {
            it.title = Vec::from_iter(body.split_whitespace().take(HEADLINE_WORDS)).join(" ");
        }
    })
}

pub fn excerpts(articles: Labelled, random: &mut Random) -> Labelled {
    each(summarised(articles, random), |it, _| it.title.clear())
}

pub fn undated(articles: Labelled, _: &mut Random) -> Labelled {
    each(articles, |it, _| it.published = None)
}

pub fn partly_dated(articles: Labelled, random: &mut Random) -> Labelled {
    each(articles, |it, _| it.published = it.published.filter(|_| random.below(4) > 0))
}

/// For an undated corpus: each event lasts a day, and they start over five days.
pub fn dated(articles: Labelled, random: &mut Random) -> Labelled {
    in_time_order(each(articles, |it, event| {
        let start = (TermId::of(&event.to_string()).get() % (5 * DAY as u64)) as i64;
        let seconds = SOME_DAY + start + random.below(DAY as usize) as i64;
        it.published = it.published.or(Some(Timestamp::from_unix_seconds(seconds)));
    }))
}

pub fn dated_headlines(articles: Labelled, random: &mut Random) -> Labelled {
    dated(headlines(articles, random), random)
}

/// Moves every event into the same few days, so that dates no longer part those that look alike.
pub fn crowded(articles: Labelled, random: &mut Random) -> Labelled {
    dated(undated(summarised(articles, random), random), random)
}

/// Delays each report by about a day, since stories often run for longer than labels allow.
pub fn slowed(articles: Labelled, random: &mut Random) -> Labelled {
    let articles = dated(articles, random);
    let mut delay = || (-DAY as f64 * libm::log(1.0 - random.fraction())) as i64;
    in_time_order(each(articles, |it, _| it.published = later(it.published, delay())))
}

/// Keeps the biggest event and up to two others, as a search or an alert does. Half are bare headlines.
pub fn few_events(mut articles: Labelled, random: &mut Random) -> Labelled {
    let events = Vec::from_iter(articles.iter().map(|it| it.1));
    let biggest =
        events.iter().max_by_key(|&event| events.iter().filter(|&it| it == event).count());
    let kept = Vec::from_iter((0..random.below(3)).map(|_| random.pick(&events)).chain(biggest));
    articles.retain(|it| kept.contains(&&it.1));
    let has_titles = articles.iter().all(|it| !it.0.title.is_empty());
    if has_titles && random.below(2) == 0 { headlines(articles, random) } else { articles }
}

/// Adds many notices in the same words, each of another firm with other figures, as a wire has.
pub fn notices(articles: Labelled, random: &mut Random) -> Labelled {
    // They are model-written. `@` is the firm, and `#` a figure.
    const FORMS: [(&str, &str); 4] = [
        ("@ CORP FY EPS", "EPS # usc prev # usc. Ebitda # mn prev # mn. Capex # mn prev # mn."),
        (
            "@ PLC H1 PRETAX",
            "Pretax # mn gbp prev # mn. Turnover # mn prev # mn. Divi # p prev # p.",
        ),
        ("@ Inc declares payout", "Payout # usc, ex-date the #, payable on the #."),
        ("@ fund NAV update", "NAV per unit # eur at close, YTD # pc, AUM # mn."),
    ];
    let mut articles = dated(articles, random);
    for number in 0..articles.len() / 4 {
        let (title, body) = random.pick(&FORMS);
        let firm = String::from_iter([(); 7].map(|()| char::from(b'a' + random.below(26) as u8)));
        let figure = |piece: &str| piece.replace('#', &random.below(400).to_string());
        let body = String::from_iter(body.split_inclusive('#').map(figure));
        let mut notice = Article::new("", title.replace('@', &firm)).body(body);
        let beside = &articles[random.below(articles.len())].0;
        notice.source = Some(format!("Wire {}", random.below(2)));
        (notice.published, notice.language) = (beside.published, beside.language);
        articles.push((notice, MADE_UP + number));
    }
    in_time_order(articles)
}

/// Adds a daily column from one source. Its issues differ in one sentence, and may be numbered.
pub fn column(articles: Labelled, random: &mut Random) -> Labelled {
    let mut articles = dated(articles, random);
    let mut words = |count: usize| {
        let Article { title, body, .. } = &random.pick(&articles).0;
        Vec::from_iter(body.split(' ').chain(title.split(' ')).take(count)).join(" ")
    };
    let (heading, opening) = (format!("Daily Qelvin {}", words(3).to_lowercase()), words(8));
    let sentences = [(); 4].map(|()| words(8));
    let is_numbered = random.below(2) == 0;
    let (start, first) = (articles[0].0.published, random.below(900));
    for (day, sentence) in sentences.into_iter().enumerate() {
        let title = match is_numbered {
            true => format!("{heading} {}, no. {}", 11 + day, first + day),
            false => heading.clone(),
        };
        let mut issue = Article::new("", &title).body(format!("{title}. {opening}. {sentence}."));
        (issue.published, issue.source) = (later(start, day as i64 * DAY), Some("Column".into()));
        issue.language = articles[0].0.language;
        articles.push((issue, MADE_UP + day));
    }
    in_time_order(articles)
}

/// Adds a digest of three events, which belongs to none of them.
pub fn round_up(mut articles: Labelled, random: &mut Random) -> Labelled {
    let at = random.below(articles.len());
    let items = [at, random.below(articles.len()), random.below(articles.len())];
    let text = |at: usize| format!("{}. {}", articles[at].0.title, articles[at].0.body);
    let mut digest = articles[at].0.clone();
    (digest.title, digest.body, digest.source) =
        ("Briefing".into(), items.map(text).join("\n"), None);
    articles.insert(at, (digest, MADE_UP));
    articles
}
