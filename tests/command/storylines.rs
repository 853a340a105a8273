//! Storylines in rows, as timelines and on the front page, and `--new`.

use serde_json::{Value, json};

use crate::harness::{Folder, column, to_jsonl};

/// A trial that outlasts the tracker's memory of a year, and a story that is no part of it.
fn trial() -> Vec<Value> {
    let rows = [
        ("2023-01-10", "Curator Ilse Varn arrested over Tarnwick museum theft"),
        ("2023-06-01", "Central bank holds interest rates"),
        ("2023-09-20", "Tarnwick museum theft: Varn pleads <not> guilty"),
        ("2024-05-02", "Jury finds Varn guilty of Tarnwick museum theft"),
    ];
    // The clock follows only dates that many articles agree on.
    let days = rows.iter().zip(0..).flat_map(|(&(time, title), day)| {
        let url = format!("https://heron.example/2020/report-{day}");
        let filler = (0..12).map(move |n| {
            let (id, title) =
                (format!("f{day}-{n}"), format!("qa{day}x{n} qb{day}x{n} qc{day}x{n}"));
            json!({ "id": id, "title": title, "time": time })
        });
        filler.chain([json!({ "id": format!("t{day}"), "title": title, "time": time, "url": url })])
    });
    days.collect()
}

fn of_the_trial(rows: &[Value], key: &str) -> Vec<Value> {
    rows.iter()
        .filter(|row| row["id"].as_str().unwrap().starts_with('t'))
        .map(|row| row[key].clone())
        .collect()
}

#[test]
fn each_row_has_its_storyline_even_if_the_tracker_has_forgotten_its_story() {
    let folder = Folder::with("a.jsonl", to_jsonl(&trial()));
    let rows = folder.jsonl("stories a.jsonl");
    let stories = of_the_trial(&rows, "story");
    assert_eq!(of_the_trial(&rows, "storyline"), [0, 1, 0, 0].map(|at| stories[at].clone()));
    let csv = folder.output("stories a.jsonl --format csv");
    assert!(csv.lines().next().unwrap().ends_with(",storyline"));
    assert!(csv.lines().last().unwrap().ends_with(&format!(",{}", stories[0])));

    let episodes = folder.jsonl("storylines a.jsonl");
    assert_eq!(column(&episodes, "story"), [0, 2, 3].map(|at| stories[at].clone()));
    assert_eq!(column(&episodes, "follows"), [Value::Null, stories[0].clone(), stories[2].clone()]);
}

#[test]
fn a_storyline_is_shown_as_a_timeline() {
    let folder = Folder::with("a.jsonl", to_jsonl(&trial()));
    let text = folder.output("storylines a.jsonl");
    let lines = Vec::from_iter(text.lines().map(str::trim));
    assert!(lines[0].contains("Tarnwick museum theft"), "{text}");
    assert_eq!(lines[1], "3 stories · 3 articles · 10 Jan 2023 – 2 May 2024");
    assert!(lines[2].starts_with("10 Jan 2023 │ Curator Ilse Varn arrested"), "{text}");
    assert_eq!(lines.last(), Some(&"3 stories in 1 storyline"));

    let page = folder.output("storylines a.jsonl --format html");
    assert!(page.contains(r#"href="https://heron.example/2020/report-0">Curator"#));
    assert!(!page.contains("<not>") && !page.contains("Central bank"));
}

#[test]
fn the_front_page_links_to_episodes_of_earlier_runs() {
    let (rows, folder) = (trial(), Folder::new());
    folder.write("old.jsonl", to_jsonl(&rows[..26]));
    folder.write("new.jsonl", to_jsonl(&rows[26..39]));
    folder.output("stories old.jsonl --state s");
    let page = folder.output("stories new.jsonl --state s --format html");
    let (_, earlier) = page.split_once("Earlier in this story</h3>").unwrap();
    assert!(
        earlier.split_once("</nav>").unwrap().0.contains("https://heron.example/2020/report-0")
    );
    assert_eq!(folder.jsonl("storylines --state s").len(), 2);
}

#[test]
fn new_shows_only_what_this_run_brought() {
    let row = |id, title| json!({ "id": id, "title": title, "source": id, "time": "2024-05-02" });
    let rows = [
        row("a", "Ferry runs aground off Skarvik harbour"),
        row("b", "Central bank holds interest rates"),
        row("c", "Skarvik ferry aground, passengers safe"),
    ];
    let folder = Folder::with("first.jsonl", to_jsonl(&rows[..2]));
    folder.write("second.jsonl", to_jsonl(&rows));
    for state in ["rows", "text"] {
        folder.output(&format!("stories first.jsonl --state {state}"));
    }
    assert_eq!(column(&folder.jsonl("stories second.jsonl --state rows --new"), "id"), ["c"]);
    assert_eq!(folder.jsonl("stories second.jsonl --state rows --new").len(), 0);
    let text = folder.output("stories second.jsonl --state text --new");
    assert!(text.contains("passengers safe") && !text.contains("bank"), "{text}");
    folder.refuses("stories first.jsonl --new", &["--new", "--state"]);
}
