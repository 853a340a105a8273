//! Builds the command, runs it in a scratch folder, and makes up news for it.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::{Value, json};
use tempfile::TempDir;

/// Cargo tells a test where binaries are, but not examples, and `cargo test --test` builds none.
/// After a plain `cargo test` this finds the example already built.
static EXECUTABLE: LazyLock<PathBuf> = LazyLock::new(|| {
    let built = Command::new(env!("CARGO"))
        .args(["build", "--example", "newsclust", "--message-format", "json", "--target-dir"])
        .arg(Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap())
        .args((!cfg!(debug_assertions)).then_some("--release"))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let messages = lines(&String::from_utf8(built.stdout).unwrap());
    messages.iter().find_map(|message| message["executable"].as_str()).unwrap().into()
});

pub struct Folder(TempDir);

pub struct Ran {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder with one file in it.
    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write(name, contents);
        folder
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The command with these space-separated arguments, and pipes for all three streams.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(&*EXECUTABLE);
        command.args(arguments.split(' ')).current_dir(self.0.path()).env_remove("COLUMNS");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs the command. Arguments that end in ` < NAME` take standard input from that file.
    pub fn run(&self, arguments: &str) -> Ran {
        let output = match arguments.split_once(" < ") {
            Some((arguments, name)) => {
                self.command(arguments).stdin(fs::File::open(self.path(name)).unwrap()).output()
            }
            None => self.command(arguments).output(),
        };
        let output = output.unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        Ran { succeeded: output.status.success(), stdout, stderr }
    }

    /// The output of a run that must succeed with no warning.
    #[track_caller]
    pub fn output(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert!(ran.succeeded && ran.stderr.is_empty(), "{arguments}: {}", ran.stderr);
        ran.stdout
    }

    #[track_caller]
    pub fn jsonl(&self, arguments: &str) -> Vec<Value> {
        lines(&self.output(&format!("{arguments} --format jsonl")))
    }

    /// The articles as the tracker was given them, in the order of clustering.
    #[track_caller]
    pub fn articles(&self, arguments: &str) -> Vec<Value> {
        added(&self.output(&format!("stories {arguments} --format changes")))
    }

    /// As [`articles`](Self::articles), for a run that must give one warning, with this in it.
    #[track_caller]
    pub fn warned_articles(&self, arguments: &str, warning: &str) -> Vec<Value> {
        let Ran { succeeded, stdout, stderr } =
            self.run(&format!("stories {arguments} --format changes"));
        assert!(succeeded && stderr.lines().count() == 1 && stderr.contains(warning), "{stderr}");
        added(&stdout)
    }

    /// Asserts that a run fails, prints no results, and gives a message with each of `parts`.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, parts: &[&str]) {
        let Ran { succeeded, stdout, stderr } = self.run(arguments);
        assert!(!succeeded && stdout.is_empty(), "{arguments} printed {stdout}");
        assert!(parts.iter().all(|part| stderr.contains(part)), "wanted {parts:?} in {stderr}");
    }
}

pub fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The articles that a change feed adds.
pub fn added(changes: &str) -> Vec<Value> {
    let added = lines(changes).into_iter().map(|change| change["kind"]["added"]["article"].clone());
    added.filter(Value::is_object).collect()
}

pub fn to_jsonl<'a>(rows: impl IntoIterator<Item = &'a Value>) -> String {
    rows.into_iter().map(|row| format!("{row}\n")).collect()
}

/// One key of each row.
pub fn column(rows: &[Value], key: &str) -> Vec<Value> {
    rows.iter().map(|row| row[key].clone()).collect()
}

/// Each row's value of `key`, numbered in order of first appearance.
pub fn groups(rows: &[Value], key: &str) -> Vec<usize> {
    let mut numbers = HashMap::new();
    let number = |row: &Value| {
        let next = numbers.len();
        *numbers.entry(row[key].to_string()).or_insert(next)
    };
    rows.iter().map(number).collect()
}

/// Five reports each of `events` events that share no words, a day apart and in time order.
pub fn news(events: usize) -> Vec<Value> {
    let word = |number: usize| -> String {
        let syllable = |place: u32| {
            ["bor", "kal", "dun", "mif", "tev", "zop", "gur"][number / 7_usize.pow(place) % 7]
        };
        (0..5).map(syllable).collect()
    };
    let article = |index: usize| {
        let (event, report) = (index / 5, index % 5);
        let words = |picks: &[usize]| {
            picks.iter().map(|pick| word(event * 30 + pick)).collect::<Vec<_>>().join(" ")
        };
        let own = 10 + 4 * report;
        let mut shared: Vec<_> = (0..10).map(|step| step * [1, 3, 7, 9, 1][report] % 10).collect();
        shared.insert(2 + report, own + 1);
        shared.insert(5, own + 2);
        json!({
            "id": format!("n{index}"),
            "title": words(&[0, 1, own, 2, 3]),
            "body": words(&shared),
            "time": 1_770_000_000 + event * 86_400 + report * 600,
            "source": format!("Outlet {}", index % 7),
            "lang": "en",
            "event": event,
        })
    };
    (0..events * 5).map(article).collect()
}
