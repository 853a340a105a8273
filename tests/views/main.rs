//! What the built command shows: in a terminal, in a spreadsheet and on a web page.

#[path = "../command/harness.rs"]
#[allow(dead_code, reason = "the command's own tests use the rest")]
mod harness;

mod csv;
mod html;
mod terminal;

use serde_json::{Value, json};

use harness::{Folder, news, to_jsonl};

/// Text that means something to a browser, a terminal or a spreadsheet.
const AWKWARD: [&str; 10] = [
    "</noscript></script><script>document.title = 1</script>",
    "&lt;img src=x onerror=alert(1)&gt; &amp;lt;",
    "\" onmouseover=\"alert(1)' x='",
    "red \u{1b}[31m bell \u{7} \u{9b}2J back\u{8}\rline\nbreak\u{2028}",
    "\u{202e}txet desrever\u{2066} \u{200f}",
    "=1+1",
    " \t@SUM(A1)",
    "cell;+2+3",
    "東京の橋が閉鎖され、通勤客は長い迂回を強いられている。復旧の見通しは立っていない。",
    "⚠\u{fe0f}⚠\u{fe0f}⚠\u{fe0f}⚠\u{fe0f}⚠\u{fe0f}⚠\u{fe0f}⚠\u{fe0f}⚠\u{fe0f} 👩\u{200d}🚒 warning",
];

/// The samples, and an awkward feed and search in which every field is [`AWKWARD`].
fn folder() -> Folder {
    let folder = Folder::with("feed.jsonl", include_str!("../../examples/data/feed.jsonl"));
    folder.write("search.jsonl", include_str!("../../examples/data/search.jsonl"));
    // A story of two articles, and then one of five.
    folder.write("ranked.jsonl", to_jsonl(&news(2)[3..]));

    // Each text comes twice, so that it is shown as a story's title and as a headline.
    let article = |(position, text): (usize, &&str)| {
        let (id, url) =
            (format!("{text}{position}"), format!("https://a.example/{position}{text}"));
        json!({ "id": id, "title": text, "source": text, "url": url })
    };
    let articles: Vec<Value> = AWKWARD.iter().chain(&AWKWARD).enumerate().map(article).collect();
    folder.write("awkward.jsonl", to_jsonl(&articles));
    let searches = AWKWARD.map(|query| json!({ "query": query, "results": articles }));
    folder.write("awkward-search.jsonl", to_jsonl(&searches));
    folder
}

/// Every way to show the awkward files.
const AWKWARD_RUNS: [&str; 3] =
    ["stories awkward.jsonl", "kmeans awkward.jsonl --k 3", "labels awkward-search.jsonl"];

#[test]
fn no_view_passes_on_control_or_reordering_characters() {
    let folder = folder();
    for run in AWKWARD_RUNS {
        for format in ["text --all", "csv", "html"] {
            let output = folder.output(&format!("{run} --format {format}"));
            assert!(output.contains("txet desrever"), "{run} as {format}");
            let is_unsafe = |c: char| {
                (c.is_control() && c != '\n') || "\u{202e}\u{2066}\u{200f}\u{2028}".contains(c)
            };
            assert_eq!(output.chars().find(|&c| is_unsafe(c)), None, "{run} as {format}");
        }
    }
}
