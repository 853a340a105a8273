//! Fits the numbers in `Adaptive` and `NewsWeighting` to labelled news, and prints them as JSON.
//!
//! It is for maintainers: see docs/decisions.md. Each file is JSON Lines in time order, with
//! `title`, `body`, `event` and, if known, `time`, `source`, `lang` and `embedding`.

mod corpus;
mod practice;
#[path = "../../benches/common/row.rs"]
mod row;
mod weights;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use corpus::Corpus;
use practice::Exercise;
use weights::{Knob, Weights};

/// What moving an article costs, in F1 for each share of articles moved: ids should stay put.
const COST_OF_MOVES: f64 = 0.1;
/// One lucky merge of two big stories must not steer the search.
const MAX_SWING: f64 = 0.06;
/// Pairs of opposite nudges tried on each exercise in each round.
const TRIALS: usize = 2;

#[derive(Parser)]
#[command(about = "Fits the default policy's weights to labelled news")]
struct Arguments {
    /// Labelled streams to fit to, and to make variations of.
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Labelled streams to fit to as they are, such as synthetic ones.
    #[arg(long)]
    extra: Vec<PathBuf>,
    /// Labelled streams that are only scored, once the fit is over.
    #[arg(long)]
    held_out: Vec<PathBuf>,
    /// Fit only the weights of embeddings, and keep the library's others.
    #[arg(long)]
    embeddings: bool,
    /// How many steps the search takes.
    #[arg(long, default_value_t = 600)]
    rounds: usize,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let read =
        |files: &[PathBuf]| files.iter().map(|file| Corpus::read(file)).collect::<Result<Vec<_>>>();
    let (corpora, extra) = (read(&arguments.files)?, read(&arguments.extra)?);
    let knobs = if arguments.embeddings { weights::EMBEDDINGS } else { weights::WORDS };
    let exercises = |random: &mut Random| match arguments.embeddings {
        // Embeddings count for little in a small feed, so the variations would only add noise.
        true => practice::exercises(&[], &corpora, random),
        false => practice::exercises(&corpora, &extra, random),
    };

    let fitted = Weights::new(knobs, &search(knobs, arguments.rounds, exercises)?);
    println!("{fitted}");
    let held_out = read(&arguments.held_out)?;
    for (role, corpora) in [("fitted", &corpora), ("extra", &extra), ("held out", &held_out)] {
        for corpus in corpora {
            let f1 = practice::run(&Vec::from_iter(&corpus.articles), &fitted)?.f1;
            eprintln!("{role:9}F1 {f1:.3}  {}", corpus.name);
        }
    }
    Ok(())
}

/// An evolution strategy: nudge all weights at random, and step the way that scored better.
///
/// It climbs B-cubed F1 itself, as a classifier trained on single decisions would not: a decision's
/// cost lies mostly in the later ones that it changes. Each round has fresh exercises, so that it
/// cannot learn one stream by heart.
fn search<'a>(
    knobs: &[Knob],
    rounds: usize,
    exercises: impl Fn(&mut Random) -> Vec<Exercise<'a>>,
) -> Result<Vec<f64>> {
    let mut random = Random::new();
    let mut offsets = vec![0.0; knobs.len()];
    let mut momentum = offsets.clone();
    let mut usual_slope = None;
    for round in 0..rounds {
        let mut slope = vec![0.0; knobs.len()];
        for exercise in exercises(&mut random) {
            for _ in 0..TRIALS {
                let nudge: Vec<f64> = knobs.iter().map(|_| 0.5 * random.normal()).collect();
                let nudged = |sign: f64| {
                    let offsets = offsets.iter().zip(&nudge).map(|(at, by)| at + sign * by);
                    merit(&exercise, &Weights::new(knobs, &Vec::from_iter(offsets)))
                };
                let swing = (nudged(1.0)? - nudged(-1.0)?).clamp(-MAX_SWING, MAX_SWING);
                for (slope, by) in slope.iter_mut().zip(&nudge) {
                    *slope += exercise.weight * swing * by;
                }
            }
        }
        let size = (slope.iter().map(|part| part * part).sum::<f64>() / knobs.len() as f64).sqrt();
        let usual = *usual_slope.insert(0.95 * usual_slope.unwrap_or(size) + 0.05 * size);
        let pace = 0.25 * (1.0 - round as f64 / rounds as f64);
        for ((offset, momentum), slope) in offsets.iter_mut().zip(&mut momentum).zip(slope) {
            *momentum = (*momentum + slope / f64::max(usual, 1e-12)) / 2.0;
            // A weight that the data says little about drifts back to where it started.
            *offset += pace * (*momentum - 0.008 * *offset);
        }
    }
    Ok(offsets)
}

fn merit(exercise: &Exercise<'_>, weights: &Weights) -> Result<f64> {
    let mut total = 0.0;
    for stream in &exercise.streams {
        let outcome = practice::run(stream, weights)?;
        total += outcome.f1 - COST_OF_MOVES * outcome.moved;
    }
    Ok(total / exercise.streams.len().max(1) as f64)
}

struct Random(Pcg64);

impl Random {
    fn new() -> Self {
        Self(Pcg64::new(1, 0))
    }

    fn fraction(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / 2_f64.powi(32)
    }

    fn below(&mut self, end: usize) -> usize {
        (self.fraction() * end as f64) as usize
    }

    fn normal(&mut self) -> f64 {
        (0..12).map(|_| self.fraction()).sum::<f64>() - 6.0
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }
}
