//! The ways of writing a time.

use serde_json::{Value, json};

use crate::harness::{Folder, column, to_jsonl};

/// 2026-02-10 00:00 UTC.
const DAY: i64 = 1_770_681_600;
const TWO_PM: i64 = DAY + 14 * 3600;

fn file(times: impl IntoIterator<Item = Value>) -> Folder {
    let row = |(id, time)| json!({"id": id, "title": "Quake", "time": time});
    Folder::with("a.jsonl", to_jsonl(&times.into_iter().enumerate().map(row).collect::<Vec<_>>()))
}

#[test]
fn each_form_gives_the_right_moment() {
    let cases = [
        (json!("2026-02-10T14:00:00Z"), Some(TWO_PM)),
        (json!("2026-02-10T19:30:00.250+05:30"), Some(TWO_PM)),
        (json!("2026-02-10T09:00:00-0500"), Some(TWO_PM)),
        (json!("2026-02-10 14:00"), Some(TWO_PM)),
        (json!("2026-02-10 14:00:00 UTC"), Some(TWO_PM)),
        (json!("2026-02-10 15:00:00 +0100"), Some(TWO_PM)),
        (json!("2026-02-10"), Some(DAY)),
        (json!("2026/2/10 2:00 PM"), Some(TWO_PM)),
        (json!("Tue, 10 Feb 2026 14:00:00 GMT"), Some(TWO_PM)),
        (json!("Mon, 10 Feb 26 06:00 PST"), Some(TWO_PM)),
        (json!("10 Feb 2026 10:30:00 -0330 (NST)"), Some(TWO_PM)),
        (json!("February 10th, 2026 at 12:00 am"), Some(DAY)),
        (json!("Tue Feb 10 15:00:00 +0100 2026"), Some(TWO_PM)),
        (json!("Tue Feb 10 14:00:00 2026"), Some(TWO_PM)),
        (json!("Feb 10, 2026 9:00 AM ET"), Some(TWO_PM)),
        (json!("Apr 10, 2026 7:00 AM PT"), Some(TWO_PM + 59 * 86_400)),
        (json!("10-Feb-2026"), Some(DAY)),
        (json!("13/02/2026"), Some(DAY + 3 * 86_400)),
        (json!("2/13/2026"), Some(DAY + 3 * 86_400)),
        (json!("02.02.2026"), Some(DAY - 8 * 86_400)),
        (json!(TWO_PM), Some(TWO_PM)),
        (json!(TWO_PM * 1000 + 999), Some(TWO_PM)),
        (json!(TWO_PM * 1_000_000_000), Some(TWO_PM)),
        (json!(format!("{TWO_PM}.5")), Some(TWO_PM)),
        (json!(20260210), Some(DAY)),
        (json!("20260210140000"), Some(TWO_PM)),
        (json!("202602101400"), Some(TWO_PM)),
        (json!(202602101400_i64), Some(TWO_PM)),
        (json!("20260210140000123"), Some(TWO_PM)),
        (json!("20260210T140000Z"), Some(TWO_PM)),
        (json!("Feb. 10, 2026, 2:00 p.m."), Some(TWO_PM)),
        (json!(0), Some(0)),
        (json!("Wed, 30 Nov -0001 00:00:00 +0000"), None),
        (json!("0000-00-00 00:00:00"), None),
        (json!("0001-01-01T00:00:00Z"), None),
        (json!("NA"), None),
        (json!(""), None),
        (json!("NaT"), None),
        (json!(null), None),
    ];
    let articles = file(cases.iter().map(|(time, _)| time.clone()))
        .warned_articles("a.jsonl", "undated rows: 7");
    assert_eq!(articles.len(), cases.len());
    for article in articles {
        let (time, moment) = &cases[article["id"].as_str().unwrap().parse::<usize>().unwrap()];
        assert_eq!(article["published"].as_i64(), *moment, "{time}");
    }
}

#[test]
fn an_ambiguous_date_is_refused_until_its_order_is_given() {
    let folder = file([json!("10/02/2026 14:00")]);
    folder.refuses("stories a.jsonl", &["line 1", "10/02/2026", "ambiguous", "--date-order"]);
    assert_eq!(folder.articles("a.jsonl --date-order dmy")[0]["published"], TWO_PM);
    assert_eq!(folder.articles("a.jsonl --date-order mdy")[0]["published"], TWO_PM + 234 * 86_400);
    file([json!("13/02/2026")]).refuses("stories a.jsonl --date-order mdy", &["not in the order"]);
}

#[test]
fn what_is_not_a_time_is_refused() {
    for time in [
        "yesterday",
        "2026-02-30",
        "2026-02-10 25:00",
        "2026-02-10 14:00 XYZ",
        "46063",
        "202602",
        "10022026",
        "20260230",
        "202602301400",
        "10 marraskuuta 2026",
        "14:00",
        "May 2026",
        "Feb 10 14:00 +0100",
    ] {
        file([json!(time)]).refuses("stories a.jsonl", &["a.jsonl, line 1", time]);
    }
}

#[test]
fn a_year_or_a_day_number_is_refused_as_a_json_number_too() {
    for time in [2026, 46063] {
        file([json!(time)]).refuses("stories a.jsonl", &["line 1", "day number"]);
    }
}

#[test]
fn a_date_column_and_a_time_column_are_joined() {
    let folder = Folder::with("a.csv", "Time,Date,Title\n14:00,2026-02-10,Quake\n");
    assert_eq!(column(&folder.articles("a.csv"), "published"), [TWO_PM]);
}

#[test]
fn the_commonest_form_is_read_and_written_as_the_others_are() {
    let moments = (0..200).map(|step| jiff::Timestamp::from_second(step * 7_777_777).unwrap());
    let texts: Vec<_> = moments.map(|moment| json!(moment.to_string())).collect();
    let offsets = texts.iter().map(|text| json!(text.as_str().unwrap().replace('Z', "+00:00")));
    for folder in [file(texts.clone()), file(offsets)] {
        assert_eq!(column(&folder.jsonl("stories a.jsonl"), "time"), texts);
    }
    file([json!("2026-02-30T14:00:00Z")]).refuses("stories a.jsonl", &["cannot read"]);
}
