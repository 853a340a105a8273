//! Messy feeds through the front door, with default settings. All samples are model-written.

use newsclust::text::MAX_TEXT_BYTES;
use newsclust::tracker::{Article, Outcome, StoryTracker};
use newsclust::{Clustering, Language};
use unicode_normalization::UnicodeNormalization;

/// An event, a source, a title and a body.
type Row<'a> = (u8, &'a str, &'a str, &'a str);

#[rustfmt::skip]
const FEED: [Row; 9] = [
    (0, "tide", "Ferry sinks off Skerry in gale", "A ferry sank off Skerry on Monday. Lifeboats saved 1,200 passengers."),
    (1, "tide", "Mayor of Aldwick resigns over café contract", "Inés Barrow, Aldwick's mayor, resigned over a café contract."),
    (2, "tide", "WHO confirms measles outbreak in Tarn Valley", "The WHO counted 48 measles cases in Tarn Valley's schools."),
    (2, "post", "Measles outbreak closes Tarn Valley schools", "Schools in Tarn Valley shut after 48 cases of measles."),
    (0, "post", "Lifeboats rescue passengers as Skerry ferry sinks", "All 1200 passengers of the Skerry ferry were saved in a gale."),
    (1, "post", "Aldwick mayor Barrow resigns", "A café contract has cost Inés Barrow her job as mayor of Aldwick."),
    (1, "tide", "Barrow defends Aldwick café contract as she resigns", "Aldwick's mayor says the contract was fair."),
    (2, "tide", "Tarn Valley measles outbreak grows", "Nurses are vaccinating against measles in Tarn Valley schools."),
    (0, "post", "Skerry ferry passengers tell of gale", "Passengers thanked the lifeboats after the ferry sank off Skerry."),
];

fn article(id: usize, (_, source, title, body): Row) -> Article {
    Article::new(id.to_string(), title).body(body).source(source)
}

/// Feeds the rows, each as `make` writes it, and checks that the stories are the events.
#[track_caller]
fn assert_stories(case: &str, rows: &[Row], make: impl Fn(usize, Row) -> Article) -> StoryTracker {
    let mut tracker = StoryTracker::new();
    for (id, &row) in rows.iter().enumerate() {
        tracker.add(make(id, row)).unwrap();
    }
    let found = (0..rows.len()).map(|id| tracker.story_of(&id.to_string()));
    let events = rows.iter().map(|row| Some(row.0));
    assert_eq!(Clustering::from_labels(found), Clustering::from_labels(events), "{case}");
    tracker
}

#[test]
fn the_way_a_source_writes_its_text_changes_no_story() {
    type Mess = fn(&str) -> String;
    let messes: [(&str, Mess); 5] = [
        ("clean", str::to_owned),
        ("capitals", str::to_uppercase),
        ("decomposed", |text| text.replace('\'', "’").nfd().collect()),
        ("invisible", |text| text.replace(' ', "\u{A0}").replace('r', "r\u{AD}")),
        ("html", |text| {
            let text = text.replace('é', "&eacute;").replace('\'', "&#39;");
            format!("<nav>Home Sport Weather</nav><p>{text}</p><script>track(a<b)</script>")
        }),
    ];
    for (case, mess) in messes {
        assert_stories(case, &FEED, |id, row @ (event, source, title, body)| match source {
            "tide" => article(id, (event, source, &mess(title), &mess(body))),
            _ => article(id, row),
        });
    }
}

#[test]
fn suffixes_bylines_and_footers_do_not_pull_a_source_together() {
    let tracker = assert_stories("branded", &FEED, |id, (event, source, title, body)| {
        let footer: String = (0..60).map(|word| format!(" {source}{word}")).collect();
        let body = format!("By Ada {source}son\n{body}{footer}");
        article(id, (event, source, &format!("{title} | {source}"), &body))
    });
    assert!(tracker.stories().all(|story| !story.title().contains('|')));
}

#[test]
fn an_article_with_a_junk_body_is_placed_by_its_title() {
    for notice in [
        "Subscribe to continue reading. Already a subscriber? Sign in.",
        "Fine writing costs money, so chip in a pound a week and the gate swings open.",
    ] {
        let make = |id, (event, source, title, _): Row| article(id, (event, source, title, notice));
        let mut tracker = assert_stories(notice, &FEED, make);
        let update = tracker.add(make(99, (3, "sun", "Bakery wins prize", ""))).unwrap();
        assert!(update.junk_body());
        assert_eq!(update.outcome(), &Outcome::Began);
    }
}

#[test]
fn junk_with_no_real_title_forms_no_story() {
    let gone = "This page is no longer available.";
    let rows = [
        (0, "a", "", gone),
        (1, "b", "", gone),
        (2, "a", "Page not found", gone),
        (3, "b", "Page not found", gone),
    ];
    assert_stories("junk", &rows, article);
}

#[test]
fn a_wire_copy_is_known_through_markup_a_byline_and_a_footer() {
    let wire = "A ferry sank off Skerry on Monday after losing power in a gale. Lifeboats from three \
        stations saved all forty passengers, two of whom were treated for cold. The owners said that \
        the engines had been serviced in spring, and promised to help an inquiry which opens next month.";
    let mut tracker = StoryTracker::new();
    tracker.add(article(0, (0, "wire", "Ferry sinks", wire))).unwrap();
    let copy =
        format!("<p>By Ada Quill</p><p>{wire}</p><p>Copyright 2026. All rights reserved.</p>");
    let update = tracker.add(article(1, (0, "tide", "Terror at sea", &copy))).unwrap();
    assert_eq!(update.outcome(), &Outcome::Copy { of: "0".into() });
}

#[test]
fn feeds_in_other_languages_cluster_with_and_without_tags() {
    #[rustfmt::skip]
    let feeds = [
        ("de", ["Fähre sinkt bei Sturm vor der Insel Skerry", "Bürgermeisterin von Aldwick tritt nach Streit zurück",
            "Sturm: Fähre ist vor Skerry gesunken", "Streit in Aldwick: Bürgermeisterin tritt zurück und geht"]),
        ("es", ["Un ferri se hunde en la isla de Lobos por el temporal", "La alcaldesa de Villar dimite por un contrato",
            "El temporal hunde el ferri de Lobos", "Dimite la alcaldesa de Villar tras los contratos"]),
        ("ru", ["Паром затонул у острова во время шторма", "Мэр города ушла в отставку из-за контракта",
            "В шторм у острова затонули паромы", "Контракт привёл к отставке мэра города"]),
        ("zh", ["渡轮在风暴中沉没，乘客全部获救", "市长因合同丑闻宣布辞职", "风暴导致渡轮沉没 乘客获救", "合同丑闻发酵，市长辞职"]),
        ("ja", ["フェリーが暴風で沈没、乗客は全員救助", "市長が契約問題で辞任を表明", "暴風でフェリー沈没 乗客を救助", "契約問題、市長が辞任へ"]),
        ("ko", ["폭풍으로 여객선 침몰, 승객 전원 구조", "시장이 계약 비리로 사퇴했다", "여객선이 폭풍에 침몰해 승객을 구조", "계약 비리 시장 사퇴"]),
        ("th", ["เรือข้ามฟากล่มกลางพายุผู้โดยสารปลอดภัย", "นายกเทศมนตรีลาออกเพราะสัญญาจ้าง", "พายุทำเรือข้ามฟากล่มช่วยผู้โดยสารได้", "สัญญาจ้างทำนายกเทศมนตรีลาออก"]),
    ];
    let (mut rows, mut languages) = (Vec::new(), Vec::new());
    for (feed, (tag, titles)) in (0..).zip(feeds) {
        rows.extend((0..).zip(titles).map(|(at, title)| (2 * feed + at % 2, "", title, "")));
        languages.extend([Language::from_tag(tag).unwrap(); 4]);
    }
    assert_stories("untagged", &rows, article);
    assert_stories("tagged", &rows, |id, row| article(id, row).language(languages[id]));
}

#[test]
fn an_article_past_the_limit_changes_nothing() {
    let mut tracker = assert_stories("clean", &FEED, article);
    let before = tracker.snapshot();
    let error =
        tracker.add(Article::new("big", "Big").body("a".repeat(MAX_TEXT_BYTES))).unwrap_err();
    assert!(error.to_string().contains(&MAX_TEXT_BYTES.to_string()), "{error}");
    assert_eq!(tracker.snapshot(), before);
}
