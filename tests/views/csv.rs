//! The CSV format.

use std::collections::{BTreeSet, HashMap};

use crate::harness::Folder;
use crate::{AWKWARD_RUNS, folder};

fn table(folder: &Folder, arguments: &str) -> Vec<HashMap<String, String>> {
    let output = folder.output(&format!("{arguments} --format csv"));
    csv::Reader::from_reader(output.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn each_input_row_has_a_row_with_its_story() {
    let folder = folder();
    let header = "\u{feff}id,title,story,story_title,story_size,copy_of,time,source,url,score";
    assert!(folder.output("stories feed.jsonl --format csv").starts_with(header));

    let (rows, answers) =
        (table(&folder, "stories feed.jsonl"), folder.jsonl("stories feed.jsonl"));
    assert_eq!(rows.len(), 43);
    for (row, answer) in rows.iter().zip(&answers) {
        assert_eq!(answer["id"], row["id"]);
        assert_eq!(answer["story"].to_string(), row["story"]);
        let story = || rows.iter().filter(|other| other["story"] == row["story"]);
        assert_eq!(row["story_size"], story().count().to_string());
        assert!(story().any(|other| other["title"] == row["story_title"]));
    }
    assert_eq!([&rows[1]["copy_of"], &rows[2]["copy_of"]], ["", "a02"]);
}

#[test]
fn no_cell_is_a_formula_whichever_the_separator() {
    let folder = folder();
    for run in AWKWARD_RUNS {
        let rows = table(&folder, run);
        for cell in rows.iter().flat_map(HashMap::values).flat_map(|cell| cell.split(';')) {
            assert!(!cell.trim_start().starts_with(['=', '+', '-', '@']), "{cell} from {run}");
        }
        assert!(rows.iter().any(|row| row["title"] == "'=1+1"), "{run}");
    }
}

#[test]
fn harmless_text_and_negative_ids_are_left_alone() {
    let row = r#"{"id": -7, "title": "Café \"Zoë\" wins 2-1; fans, at last, cheer"}"#;
    let rows = table(&Folder::with("one.jsonl", row), "stories one.jsonl");
    assert_eq!(rows[0]["id"], "-7");
    assert_eq!(rows[0]["title"], "Café \"Zoë\" wins 2-1; fans, at last, cheer");
}

#[test]
fn every_search_result_has_a_row_even_without_a_label() {
    let rows = table(&folder(), "labels search.jsonl");
    let results: BTreeSet<usize> = rows.iter().map(|row| row["result"].parse().unwrap()).collect();
    assert_eq!(results, (0..24).collect());
    let is_unlabelled = |row: &HashMap<String, String>| row["label"].is_empty();
    assert!(rows.iter().any(is_unlabelled) && !rows.iter().all(is_unlabelled));
}
