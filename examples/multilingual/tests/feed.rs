//! Runs the program with the real model, which the first run downloads.

use std::collections::BTreeSet;
use std::process::{Command, Output};

use serde_json::Value;

const MODEL: &str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";

fn run(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_multilingual")).args(arguments).output().unwrap()
}

fn printed(arguments: &[&str]) -> String {
    let output = run(arguments);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Both steps are in one test, so that two processes do not download the model at once.
#[test]
fn the_real_model_runs_from_the_hub_and_from_a_folder() {
    each_event_of_the_sample_is_one_story();
    a_folder_s_model_embeds_each_line();
}

/// The sample's ids are an event and a language, as in `ferry-de`.
fn each_event_of_the_sample_is_one_story() {
    let stories = printed(&[]);
    let events = |story: &str| -> Vec<String> {
        story.lines().skip(1).map(|line| line.trim().split('-').next().unwrap().into()).collect()
    };
    let found: Vec<_> = stories.trim().split("\n\n").map(events).collect();
    assert!(found.iter().all(|events| BTreeSet::from_iter(events).len() == 1), "{stories}");
    let mut sizes: Vec<_> = found.iter().map(Vec::len).collect();
    sizes.sort_unstable();
    assert_eq!(sizes, [1, 1, 1, 1, 1, 5, 5, 5, 5], "{stories}");
}

fn a_folder_s_model_embeds_each_line() {
    let folder = dirs::cache_dir().unwrap().join("newsclust-models").join(MODEL);
    let file = tempfile::NamedTempFile::new().unwrap();
    let lines = r#"{"title": "The river flooded the town", "own": 7}
        {"title": "<b>Река затопила город</b>"}
        {"body": "A violinist won the first prize at a competition for young musicians"}"#;
    std::fs::write(&file, lines).unwrap();
    let [folder, file] = [folder.as_path(), file.path()].map(|it| it.to_str().unwrap());

    let output = printed(&["--embed-only", "--model", folder, file]);
    let rows: Vec<Value> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let vector =
        |row: usize| rows[row]["embedding"].as_array().unwrap().iter().flat_map(Value::as_f64);
    let cosine = |a, b| vector(a).zip(vector(b)).map(|(a, b)| a * b).sum::<f64>();
    assert_eq!((rows.len(), vector(0).count(), &rows[0]["own"]), (3, 384, &Value::from(7)));
    assert!((cosine(0, 0) - 1.0).abs() < 0.01);
    assert!(cosine(0, 1) > 0.8 && cosine(0, 2) < 0.3);
}

#[test]
fn a_bad_line_is_named_before_any_model_is_loaded() {
    for (line, message) in [
        ("[]", "line 2 is not a JSON object"),
        (r#"{"headline": "Ferry aground"}"#, "line 2 has no title"),
        (r#"{"title": "Ferry aground", "time": "Monday"}"#, "line 2: the time must be"),
    ] {
        let (file, no_model) =
            (tempfile::NamedTempFile::new().unwrap(), tempfile::tempdir().unwrap());
        std::fs::write(&file, format!("\n{line}")).unwrap();
        let [file, no_model] = [file.path(), no_model.path()].map(|it| it.to_str().unwrap());
        let output = run(&[file, "--model", no_model]);
        assert!(!output.status.success());
        assert!(String::from_utf8_lossy(&output.stderr).contains(message), "{line}");
    }
}
