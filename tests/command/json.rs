//! The fast path for flat JSON objects, against `serde_json`.

use crate::harness::Folder;

/// Values, good and bad, with a `¦` between them.
const VALUES: &str = r#""Ferry aground"¦""¦"a\"b\\c\/d\be\ff\ng\rh\ti"¦"\\"¦"\\\""¦"Caf\u00e9 \u00C9\u4e2d é"¦
    "\ud83d\ude00 up"¦"\ud83d"¦"\ude00\ud83d"¦"\ud83d\n"¦"\ud83d\u0041"¦"\u12"¦"\u+123"¦"\u00é"¦"\x"¦"\é"¦
    "a	tab"¦"a tab that is far from the start	 and from the end of a row"¦"open¦"a" "b"¦"a,b}"¦
    12¦-0.5e1 ¦12345678901234567890¦1e999¦01¦1 2¦null¦nul¦true¦NaN¦¦[]¦["a","b"]¦{"name":"Wire"}¦
    "a",¦"a"}¦"a","title":"b"¦"a","ti\u0074le" : "b"¦"a",7:1¦"a","b""#;

#[test]
fn a_flat_object_is_read_as_any_other() {
    let rows = ["title", "id", "source", "other"].into_iter().flat_map(|key| {
        let rows = move |value: &str| {
            let pair = format!(r#""{key}":{}"#, value.trim_start());
            [
                format!(r#"{{"body": "Storm", {pair}}}"#),
                format!(r#" {{ {pair} , "body":"Storm" }}"#),
            ]
        };
        VALUES.split('¦').flat_map(rows)
    });
    let rows = Vec::from_iter(rows);
    // A list in the first row of a file takes the others off the fast path.
    let [flat, plain] = ["0", "[0]"].map(|unused| {
        let (folder, mut names) = (Folder::new(), String::new());
        for (number, row) in rows.iter().enumerate() {
            let name = format!("{number}.jsonl");
            folder.write(&name, format!("{{\"title\": \"First\", \"unused\": {unused}}}\n{row}\n"));
            names += &format!(" {name}");
        }
        let ran = folder.run(&format!("stories --format csv --skip-bad-rows{names}"));
        (ran.stdout, ran.stderr)
    });
    assert_eq!(flat, plain);
    assert!(flat.0.contains("😀 up") && flat.1.contains("invalid JSON"), "{flat:?}");
}
