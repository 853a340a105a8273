//! What is learned from a stream, and what must be left alone.

use newsclust::text::{Analyzer, Boilerplate};
use newsclust::{Document, SourceId, Timestamp};

use crate::spellings;

const FOOTER: &str = "Tide is owned by its staff. Letters go to the harbour office";
const GATE: &str = "Fine writing costs money, so chip in a pound a week and the gate swings open.";
const WIRE: &str = "A ferry sank off Skerry on Monday. Lifeboats saved forty passengers. \
                    Winds reached gale force. An inquiry opens next month.";

#[derive(Default)]
struct Stream {
    analyzer: Analyzer,
    boilerplate: Boilerplate,
}

/// What is left of an article.
struct Left {
    document: Document,
    terms: String,
    title: String,
    is_junk: bool,
}

impl Stream {
    /// An empty source is none.
    fn add(&mut self, source: &str, title: &str, body: &str) -> Left {
        let mut document = self.analyzer.analyze(title, body, None).unwrap();
        if !source.is_empty() {
            document = document.source(SourceId::of(source));
        }
        let stripped = self.boilerplate.strip(&mut document);
        let (terms, title) = (spellings(&document), stripped.title(title).to_owned());
        Left { document, terms, title, is_junk: stripped.junk_body }
    }

    fn assert_kept_whole(&mut self, source: &str, title: &str, body: &str) {
        let whole = self.analyzer.analyze(title, body, None).unwrap();
        let left = self.add(source, title, body);
        assert_eq!(left.terms, spellings(&whole), "{title}");
        assert_eq!((left.title.as_str(), left.is_junk), (title, false));
    }
}

#[test]
fn a_title_suffix_goes_from_its_second_use_on() {
    for source in ["tide.example", ""] {
        for suffix in [" - Daily Tide", " | Tide", " — News · Daily Tide |", "\u{A0}– The Tide"]
        {
            let mut stream = Stream::default();
            stream.add(source, &format!("Ferry sinks{suffix}"), "");
            let left = stream.add(source, &format!("Mayor quits - again in tears{suffix}"), "");
            assert_eq!(left.title, "Mayor quits - again in tears");
            assert_eq!(left.terms, "Mayor quits tears");
        }
    }
}

#[test]
fn a_suffix_that_is_the_source_s_name_goes_at_once() {
    let left = Stream::default().add("daily tide", "Ferry sinks - Daily Tide", "");
    assert_eq!((left.title.as_str(), left.terms.as_str()), ("Ferry sinks", "Ferry sinks"));
}

#[test]
fn the_end_of_a_title_is_not_a_suffix_for_being_repeated_with_it_or_by_others() {
    let mut stream = Stream::default();
    stream.assert_kept_whole("tide", "Ferry sinks - forty saved", "");
    stream.assert_kept_whole("tide", "Ferry sinks - forty saved", "");
    stream.assert_kept_whole("post", "Skerry wreck - forty saved", "");
}

#[test]
fn a_footer_goes_from_its_second_use_on_wherever_it_starts() {
    for source in ["tide", ""] {
        for body in ["She left at noon.\n", "She left at noon and", ""] {
            let mut stream = Stream::default();
            stream.add(source, "Ferry sinks", &format!("{WIRE} {FOOTER}"));
            stream.add(source, "Bakery wins prize", "Judges liked the rye loaf.");
            let left = stream.add(source, "Mayor quits", &format!("{body} {FOOTER}"));
            let plain = Stream::default().add(source, "Mayor quits", body);
            assert_eq!(left.document.terms().len(), plain.document.terms().len());
            for (left, plain) in left.document.terms().iter().zip(plain.document.terms()) {
                assert_eq!((left.id, left.prominence), (plain.id, plain.prominence));
            }
            assert_eq!(left.is_junk, body.is_empty());
        }
    }
}

#[test]
fn a_known_footer_goes_even_under_a_title_that_shares_its_words() {
    let mut stream = Stream::default();
    for title in ["Ferry sinks", "Mayor quits"] {
        stream.add("tide", title, &format!("{title} today. {FOOTER}"));
    }
    for number in 0..10 {
        stream.add("tide", &format!("Lot {number}"), &format!("Bidders paid {number}"));
    }
    let left = stream.add("tide", "Harbour office shuts", &format!("Rats got in. {FOOTER}"));
    assert_eq!(left.terms, "Harbour office shuts Rats got");
}

#[test]
fn a_long_ending_that_leaves_the_story_goes_at_first_sight() {
    let story = WIRE.repeat(4);
    let words = |count| (0..count).map(|number| format!(" word{number}")).collect::<String>();
    let left = Stream::default().add("tide", "Ferry sinks", &(story.clone() + &words(40)));
    assert!(left.terms.ends_with("next month"), "{}", left.terms);
    Stream::default().assert_kept_whole("tide", "Ferry sinks", &(story + &words(10)));
    Stream::default().assert_kept_whole("tide", "Ferry sinks", &words(60));
}

#[test]
fn a_byline_goes_from_its_second_use_on() {
    for byline in
        ["By Ada Quill\n", "By Ada Quill, staff writer. ", "By Ada Quill | ", "Ada Quill (Tide) — "]
    {
        let mut stream = Stream::default();
        stream.add("tide", "Ferry sinks", &format!("{byline}{WIRE}"));
        let left = stream.add("tide", "Mayor quits", &format!("{byline}She left at noon."));
        assert_eq!(left.terms, "Mayor quits left noon", "{byline}");
    }
}

#[test]
fn the_usual_notices_are_junk_at_first_sight() {
    for notice in [
        "Subscribe to continue reading. Already a subscriber? Sign in.",
        "We use cookies to improve your experience. By continuing you accept our privacy policy.",
        "This article is no longer available.",
        "Sorry, this report is no longer available.",
        "Please enable JavaScript and disable your ad blocker.",
        "404: page not found",
        "Subscribe for 2 euros per week, billed monthly. Complete, quality coverage. Cancel anytime.",
        "Tide and its brands set cookies to provide services, authenticate you and prevent spam. \
         Accept or reject them.",
        "Dieser Artikel ist nur für Abonnenten verfügbar. Bitte anmelden und weiterlesen.",
        "Cet article est réservé aux abonnés. Connectez-vous pour lire la suite.",
    ] {
        let left = Stream::default().add("tide", "Skerry", notice);
        assert_eq!((left.terms.as_str(), left.is_junk), ("Skerry", true), "{notice}");
    }
}

#[test]
fn an_error_page_loses_its_title_too() {
    let left =
        Stream::default().add("", "Page not found", "Sorry, the page you requested was not found.");
    assert_eq!((left.terms.as_str(), left.is_junk), ("", true));
}

#[test]
fn a_paywall_after_a_teaser_goes_and_the_teaser_stays() {
    let left =
        Stream::default().add("", "Mayor quits", "She left at noon... Subscribe to read more.");
    assert_eq!((left.terms.as_str(), left.is_junk), ("Mayor quits left noon", false));
}

#[test]
fn news_about_subscriptions_or_cookies_is_not_junk() {
    let mut stream = Stream::default();
    stream.assert_kept_whole("a", "Browser to block cookies", "The browser will block cookies.");
    stream.assert_kept_whole("z", "", "Users say security measures fail to prevent abuse content.");
    stream.assert_kept_whole("b", "", "Streamer lost a million subscribers after raising prices.");
    stream.assert_kept_whole("c", "Outage", "Users could not log in to the bank for six hours.");
}

#[test]
fn any_notice_is_junk_once_it_has_come_under_two_unrelated_titles() {
    for notice in [GATE, "本文仅限会员阅读，请先登录账户。"] {
        let mut stream = Stream::default();
        assert!(!stream.add("tide", "Ferry sinks", notice).is_junk);
        for (source, title) in [("post", "Mayor quits"), ("star", "Gate money stolen"), ("sun", "")]
        {
            let left = stream.add(source, title, notice);
            assert_eq!((left.terms.as_str(), left.is_junk), (title, true));
        }
    }
}

#[test]
fn wire_copies_keep_their_text() {
    for sources in [["a", "b", "c", "d", "e"], ["a"; 5], [""; 5]] {
        let mut stream = Stream::default();
        let titles = ["Skerry ferry lost", "Lifeboats save forty", "", "Terror at sea", ""];
        for (source, title) in sources.into_iter().zip(titles) {
            stream.assert_kept_whole(source, title, WIRE);
        }
    }
}

#[test]
fn a_full_article_is_no_notice_under_any_titles() {
    let body = String::from_iter((0..400).map(|n| format!("word{n} ")));
    let mut stream = Stream::default();
    for (source, title) in [("tide", "Ferry sinks"), ("post", "Night of terror"), ("sun", "Lost")] {
        assert!(!stream.add(source, title, &body).is_junk);
    }
}

#[test]
fn a_follow_up_keeps_the_paragraphs_that_it_reuses() {
    let mut stream = Stream::default();
    stream.assert_kept_whole("tide", "Ferry sinks off Skerry", WIRE);
    for (title, lead) in [
        ("Captain arrested", "Police held the captain overnight."),
        ("Owners face lawsuit", "Survivors are suing."),
        ("Divers reach wreck", "The hull lies on its side."),
    ] {
        stream.assert_kept_whole("tide", title, &format!("{lead} {WIRE}"));
    }
}

#[test]
fn memory_levels_off_and_a_footer_in_use_is_not_forgotten() {
    let mut stream = Stream::default();
    let mut sizes = Vec::new();
    for n in 0..24_000 {
        let body = format!("a{n} b{n}. c{n} d{n}. e{n} f{n}.");
        stream.add(&format!("source {n}"), &format!("t{n}"), &body);
        if n % 2000 == 0 {
            let left = stream.add("tide", &format!("u{n}"), &format!("v{n} {FOOTER}"));
            assert_eq!(left.terms.contains("harbour"), n == 0);
            sizes.push(stream.boilerplate.memory_bytes());
        }
    }
    assert!(sizes[11] < sizes[5] * 5 / 4, "{sizes:?}");
}

#[test]
fn a_second_version_keeps_a_close_that_never_names_the_topic() {
    let close: String = (0..120).map(|number| format!("word{} ", number % 60)).collect();
    let mut stream = Stream::default();
    for title in ["Ferry sinks off Skerry", "Skerry ferry crew praised by mayor and bishop"] {
        stream.assert_kept_whole("tide", title, &format!("{WIRE} {close}"));
    }
    for lead in ["She left.", "She left at noon."] {
        stream.assert_kept_whole(
            "post",
            "Mayor quits",
            &format!("{lead} A vote follows in spring."),
        );
    }
}

#[test]
fn a_copy_keeps_its_text_under_the_same_teasing_title_or_with_a_word_changed() {
    let mut stream = Stream::default();
    stream.assert_kept_whole("", "You will not believe what this skipper did", WIRE);
    stream.assert_kept_whole("", "You will not believe what this skipper did", WIRE);

    let mut stream = Stream::default();
    stream.assert_kept_whole("", "Ferry lost off Skerry amid record storm", WIRE);
    stream.assert_kept_whole(
        "",
        "Skerry ferry crew praised by bishop",
        &WIRE.replace("Monday", "Sunday"),
    );
}

/// A body of ten terms that shares none with that of another number.
fn post(number: usize) -> String {
    (0..10).map(|word| format!("w{number}x{word} ")).collect::<String>() + "."
}

#[test]
fn an_untitled_post_loses_an_unknown_ending_that_would_outweigh_it() {
    let words = |count| (0..count).map(|number| format!(" Word{number}")).collect::<String>();
    let left = Stream::default().add("tide", "", &(post(1) + &words(40)));
    assert_eq!(left.terms, Stream::default().add("tide", "", &post(1)).terms);
    Stream::default().assert_kept_whole("tide", "", &(post(1) + &words(20)));
    Stream::default().assert_kept_whole("tide", "", &(post(1) + &words(20).repeat(2)));
}

#[test]
fn a_footer_that_sources_make_from_one_template_goes_from_a_new_source_s_first_post() {
    let mut stream = Stream::default();
    for number in 0..12 {
        let name = format!("Gazette{number}");
        let footer = format!(
            "{name} is a newsroom owned by its staff, and funded by readers across the county. \
             Letters to {name} go to the harbour office, which opens on weekday mornings."
        );
        let left = stream.add(&name, "", &format!("{} {footer}", post(number)));
        if number >= 8 {
            assert_eq!(left.terms, Stream::default().add(&name, "", &post(number)).terms);
        }
    }
}

#[test]
fn untitled_reports_of_one_event_keep_the_quotation_that_they_share() {
    let quotation = "Winds reached gale force, waves broke over the bow, and both engines stopped \
                     within ten minutes of leaving the harbour wall, the skipper said.";
    let mut stream = Stream::default();
    for number in 0..30 {
        let body = format!("Skerry ferry {} {quotation}", post(number));
        stream.assert_kept_whole(&format!("source {number}"), "", &body);
    }
    // Copies are no evidence, however many come.
    for number in 30..60 {
        stream.assert_kept_whole(&format!("source {number}"), "", &format!("{} {WIRE}", post(0)));
    }
}

#[test]
fn an_untitled_notice_is_junk_once_two_sources_have_each_sent_it_twice() {
    let mut stream = Stream::default();
    for source in ["tide", "post", "star", "sun", "tide", "tide"] {
        stream.assert_kept_whole(source, "", GATE);
    }
    assert!(stream.add("post", "", GATE).is_junk);
    assert!(stream.add("globe", "", GATE).is_junk);

    let news = "A ferry sank off Skerry on its way to Tarnwick, said Ada Quill.";
    for source in ["tide", "post"].repeat(4) {
        stream.assert_kept_whole(source, "", news);
    }
}

#[test]
fn an_untitled_notice_is_junk_once_one_source_has_reposted_it_for_days() {
    let (mut analyzer, mut boilerplate) = (Analyzer::new(), Boilerplate::new());
    let is_junk = [0, 1, 2, 30, 60].map(|hour| {
        let document = analyzer.analyze("", GATE, None).unwrap().source(SourceId::of("tide"));
        let time = Timestamp::from_unix_seconds(1_767_225_600 + hour * 3_600);
        boilerplate.strip(&mut document.published(time)).junk_body
    });
    assert_eq!(is_junk, [false, false, false, false, true]);
}
