//! Changes to labelled articles.
//!
//! Each corpus has one kind of text, one pace and one idea of an event. Without variations, a fit
//! learns to tell the corpora apart by their form, and then fails on any other. Further variations
//! add what readers meet and the corpora lack: templates, columns, round-ups and shared subjects.

use std::collections::HashSet;

use newsclust::text::Analyzer;
use newsclust::{Article, TermId, Timestamp};

use crate::corpus::Labelled;
use crate::random::Random;

pub type Variation = fn(Labelled, &mut Random) -> Labelled;

pub const DAY: i64 = 86_400;
pub const SOME_DAY: i64 = 1_800_000_000;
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

/// Gives about a third of the events one subject, named in every report, and puts them on one day.
pub fn one_subject(articles: Labelled, random: &mut Random) -> Labelled {
    // Each is a name for a title, and the name in full. They are model-written.
    const SUBJECTS: [(&str, &str); 8] = [
        ("Minister Kovren", "Minister Dalia Kovren"),
        ("Governor Brisk", "Governor Anton Brisk"),
        ("Yestin Marlo", "Yestin Marlo"),
        ("Zelmar Group", "Zelmar Group"),
        ("Supreme Court", "Supreme Court"),
        ("South Island", "South Island"),
        ("National Party", "National Party"),
        ("Quorath", "Quorath"),
    ];
    let (&(short, full), salt) = (random.pick(&SUBJECTS), random.below(1_000));
    let articles = shortened(articles, *random.pick(&[0, 0, 20, 20, 50]));
    let day = articles[0].0.published;
    in_time_order(each(articles, |it, event| {
        if TermId::of(&format!("{event} {salt}")).get().is_multiple_of(3) {
            it.published = later(day, random.below(DAY as usize / 4) as i64);
            for (text, name) in [(&mut it.title, short), (&mut it.body, full)] {
                *text = if text.is_empty() { String::new() } else { format!("{name}, {text}") };
            }
        }
    }))
}

/// Each run of 60 has a subject of its own.
pub fn subjects_of_the_day(articles: Labelled, random: &mut Random) -> Labelled {
    let articles = dated(articles, random);
    let runs = articles.chunks(60).enumerate().flat_map(|(number, run)| {
        let mut run = one_subject(run.to_vec(), random);
        // An event that goes on into the next run would have two subjects.
        run.retain(|(_, event)| articles[..60 * number].iter().all(|earlier| earlier.1 != *event));
        run
    });
    runs.collect()
}

/// Very short texts, in which one subject is a large part.
fn shortened(articles: Labelled, body_words: usize) -> Labelled {
    let words = |text: &str, count| Vec::from_iter(text.split(' ').take(count)).join(" ");
    each(articles, |it, _| {
        let title = words(if it.title.is_empty() { &it.body } else { &it.title }, 7);
        (it.title, it.body) = (title, words(&it.body, body_words));
    })
}

/// Follows some reports with others from the same template: the same text with other names, and
/// mostly other numbers.
pub fn twins(articles: Labelled, random: &mut Random) -> Labelled {
    let (mut analyzer, mut varied) = (Analyzer::new(), Labelled::new());
    let (keeps_bodies, keeps_sources) = (random.below(2) == 0, random.below(2) == 0);
    for (mut article, event) in articles {
        if !keeps_bodies && !article.title.is_empty() {
            article.body.clear();
        }
        let document = analyzer.analyze(&article.title, &article.body, article.language);
        let words = |is_wanted: &dyn Fn(&newsclust::Term) -> bool| {
            let terms =
                document.iter().flat_map(|it| (0..).zip(it.terms()).map(move |term| (it, term)));
            let wanted = terms.filter(|(_, (_, term))| is_wanted(term));
            Vec::from_iter(wanted.filter_map(|(it, (at, _))| it.word(at)).map(str::to_lowercase))
        };
        let is_subject = |term: &newsclust::Term| {
            term.is_name
                && term.commonness < 4
                && (term.title_count > 0 || article.title.is_empty())
        };
        let subjects = words(&is_subject);
        varied.push((article.clone(), event));
        if subjects.is_empty() || random.below(4) > 0 {
            continue;
        }
        for copy in 0..*random.pick(&[1, 1, 2, 6]) {
            // A notice may change only its subject. A report changes all that is particular to it.
            let mut swapped = HashSet::from([subjects[0].clone()]);
            if article.title.is_empty() || random.below(2) == 0 {
                swapped.extend(words(&|term| term.is_name && term.commonness < 4));
            }
            swapped
                .extend(words(&|term| term.is_number).into_iter().filter(|_| random.below(4) > 0));
            let mut twin = article.clone();
            (twin.title, twin.body) =
                (rename(&twin.title, &swapped, copy), rename(&twin.body, &swapped, copy));
            twin.source = twin.source.filter(|_| keeps_sources);
            varied.push((twin, MADE_UP + varied.len()));
        }
    }
    varied
}

fn rename(text: &str, words: &HashSet<String>, copy: usize) -> String {
    let mut renamed = String::new();
    for piece in text.split_inclusive(|letter: char| !letter.is_alphanumeric()) {
        let word = piece.trim_end_matches(|letter: char| !letter.is_alphanumeric());
        renamed += word;
        if words.contains(&word.to_lowercase()) {
            let first = if word.ends_with(char::is_numeric) { b'1' } else { b'k' };
            renamed.push(char::from(first + copy as u8));
        }
        renamed += &piece[word.len()..];
    }
    renamed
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
