//! Fits the default policy's weights to labelled news, and writes a model file.
//!
//! See docs/decisions.md. Each corpus is JSON Lines in time order, with `title`, `body`, `event`
//! and, if known, `time`, `source`, `lang` and `embedding`.

mod corpus;
mod exercise;
mod random;
mod regression;
#[path = "../../benches/common/row.rs"]
mod row;
mod scenes;
mod stage;
mod variations;

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use newsclust::incremental::Adaptive;

use corpus::Corpus;
use exercise::{Exercise, Origin, Shape};
use stage::Stage;

/// A left-out score must owe nothing to the shipped weights, which have seen every corpus. So the
/// fit of the words starts from this rough rule.
const FIRST_GUESS: &str = "words.cosine 3\nwords.groups_alike 3\nwords.days_for_the_pace -3";

/// Each kind of corpus fits its own weights. Those of a kind that is not given stay as shipped.
#[derive(Parser)]
#[command(about = "Fits the default policy's weights to labelled news")]
struct Arguments {
    /// Streams in one language each, for the words table.
    corpora: Vec<PathBuf>,
    /// Streams with many thousands of live stories, for the features of a crowd.
    #[arg(long, num_args = 1..)]
    dense: Vec<PathBuf>,
    /// Streams with events in several languages, for the sounds table.
    #[arg(long, num_args = 1..)]
    multilingual: Vec<PathBuf>,
    /// Streams with embeddings, for the embeddings table.
    #[arg(long, num_args = 1..)]
    embedded: Vec<PathBuf>,
    /// Also fit the words table without each corpus in turn, and score it on that one.
    #[arg(long)]
    left_out: bool,
    /// The model file to write, for `Adaptive::with_model` or to ship.
    #[arg(long, default_value = "src/incremental/policy/model.txt")]
    out: PathBuf,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let words = Stage::new("words.", |name| !name.starts_with("crowd"));
    let exercises = draw(&arguments.corpora, Exercise::all)?;
    let fit_words = |without: Option<&str>| {
        let blank = Stage::new("words.", |_| true);
        let start = blank.with_weights(Adaptive::default(), &vec![0.0; blank.features.len()])?;
        let others = Vec::from_iter(exercises.iter().filter(|it| Some(&*it.corpus) != without));
        words.fit(start.with_model(FIRST_GUESS)?, &others)
    };
    let fit_all = || {
        let mut policy = Adaptive::default();
        if !exercises.is_empty() {
            let fitted = Vec::from_iter(fit_words(None)?.features());
            let weights = words.features.iter().map(|&(at, _)| fitted[at].weight.into());
            policy = words.with_weights(policy, &Vec::from_iter(weights))?;
        }
        fit_the_rest(&arguments, policy)
    };
    let without = |corpora: &[&Exercise]| {
        let fits = corpora.iter().map(|it| Ok((it.corpus.clone(), fit_words(Some(&it.corpus))?)));
        fits.collect::<Result<Vec<_>>>()
    };
    let corpora = exercises.iter().filter(|it| it.shape == Shape::Whole && arguments.left_out);
    let corpora = Vec::from_iter(corpora);
    // The whole fit takes about as long as two of the others.
    let (ours, theirs) = corpora.split_at(corpora.len().saturating_sub(1) / 2);
    let (all, ours, theirs) = std::thread::scope(|scope| {
        let theirs = scope.spawn(|| without(theirs));
        (fit_all(), without(ours), theirs.join().expect("the fit does not panic"))
    });
    let ((policy, other_scores), left_out) = (all?, [ours?, theirs?].concat());

    let file_name = |word: String| word.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
    let command = Vec::from_iter(std::env::args().skip(1).map(file_name)).join(" ");
    let mut head = format!("# Written by: cargo run --release --example fit -- {command}\n#\n");
    for (title, shape) in
        [("Streams, B-cubed F1", Shape::Whole), ("Small feeds, pairwise F1", Shape::Feed)]
    {
        writeln!(head, "# {title:28} fitted  left out")?;
        let mut rows = Vec::new();
        for exercise in
            exercises.iter().filter(|it| it.shape == shape && it.origin == Origin::Corpus)
        {
            let without = left_out.iter().find(|it| it.0 == exercise.corpus).map(|it| it.1);
            let scores =
                [policy].into_iter().chain(without).map(|policy| exercise.run(policy, None));
            rows.push((exercise.corpus.clone(), scores.collect::<Result<Vec<_>>>()?));
        }
        let mean =
            |column: usize| rows.iter().map(|row| row.1[column]).sum::<f64>() / rows.len() as f64;
        let means = rows.first().map(|row| ("mean".into(), (0..row.1.len()).map(mean).collect()));
        for (name, scores) in rows.iter().chain(&means) {
            writeln!(
                head,
                "#   {name:26}{}",
                String::from_iter(scores.iter().map(|it| format!("  {it:.3} "))).trim_end()
            )?;
        }
    }
    head += &other_scores;
    eprint!("{head}");
    Ok(std::fs::write(&arguments.out, format!("{head}\n{}", policy.model()))?)
}

/// The stages after the words, each of which builds on those before. Also gives lines of scores.
fn fit_the_rest(arguments: &Arguments, mut policy: Adaptive) -> Result<(Adaptive, String)> {
    let crowd = Stage::new("words.", |name| name.starts_with("crowd"));
    let [sounds, embeddings] = ["sounds.", "embeddings."].map(|table| Stage::new(table, |_| true));
    let mut scores = String::new();
    for (title, stage, exercises) in [
        ("Dense", crowd, draw(&arguments.dense, Exercise::dense)?),
        ("Multilingual", sounds, draw(&arguments.multilingual, Exercise::all)?),
        ("Embedded", embeddings, draw(&arguments.embedded, Exercise::all)?),
    ] {
        if !exercises.is_empty() {
            policy = stage.fit(policy, &Vec::from_iter(&exercises))?;
            writeln!(scores, "# {title} streams, B-cubed F1, fitted")?;
        }
        for exercise in exercises.iter().filter(|it| it.shape == Shape::Whole) {
            writeln!(scores, "#   {:26}  {:.3}", exercise.corpus, exercise.run(policy, None)?)?;
        }
    }
    Ok((policy, scores))
}

fn draw(
    paths: &[PathBuf],
    exercises: fn(Corpus) -> Result<Vec<Exercise>>,
) -> Result<Vec<Exercise>> {
    let each = paths.iter().map(|path| exercises(Corpus::read(path)?));
    Ok(each.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}
