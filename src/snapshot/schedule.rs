//! The derived form of the clock and the freezing schedule. Each story has its own part of that.

use serde::{Deserialize, Serialize};

use crate::incremental::ClusterId;
use crate::incremental::lifetime::clock::{CALENDAR, Clock, Correction};
use crate::incremental::lifetime::sources::Sources;
use crate::incremental::lifetime::support::{Run, Support, Witness};
use crate::incremental::lifetime::suspects::{Suspect, Suspects};
use crate::incremental::lifetime::votes::{Vote, Votes};
use crate::incremental::lifetime::{Lifetimes, Source};

/// A time or a gap. The clock's sums cannot overflow on any that is read.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Seconds(i64);

impl Seconds {
    fn get(self) -> i64 {
        self.0.clamp(*CALENDAR.start(), *CALENDAR.end())
    }
}

#[derive(Serialize, Deserialize)]
enum StoredWitness {
    One(Source),
    Several,
    Caller,
}

#[derive(Serialize, Deserialize)]
struct StoredSuspect {
    source: Source,
    dates: [Seconds; 2],
    skipped: bool,
    doubts: u8,
    in_a_row: u16,
    is_overtaken: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Schedule {
    present: Option<Seconds>,
    origin: Option<Seconds>,
    arrivals: u64,
    driven: Option<(u64, u64)>,
    pace: Seconds,
    /// Those that stand, and those that are contradicted.
    votes: [Vec<(Seconds, Source)>; 2],
    support: (StoredWitness, u64, Seconds, Option<Seconds>),
    run: Option<(Seconds, u64, u64)>,
    suspects: Vec<StoredSuspect>,
    main: Option<Source>,
    sources: (Option<u64>, (Source, u64), Source, u64),
    correction: Option<(Seconds, Seconds, bool)>,
    /// The recent dates, and the dates of a backfill.
    dates: [Vec<Seconds>; 2],
    touched: Vec<ClusterId>,
    past: Vec<ClusterId>,
}

impl Schedule {
    pub fn of(Lifetimes { clock, touched, past, .. }: &Lifetimes) -> Self {
        let Support { witness, dates, earliest, before, run } = clock.support;
        let witness = match witness {
            Witness::One(source) => StoredWitness::One(source),
            Witness::Several => StoredWitness::Several,
            Witness::Caller => StoredWitness::Caller,
        };
        let Sources { main, other_at, majority, last, waiting } = clock.sources;
        let suspect = |it: &Suspect| {
            let Suspect { source, earliest, latest, skipped, doubts, in_a_row, is_overtaken } = *it;
            let dates = [earliest, latest].map(Seconds);
            StoredSuspect { source, dates, skipped, doubts, in_a_row, is_overtaken }
        };
        let votes = |all: &Vec<Vote>| all.iter().map(|it| (Seconds(it.date), it.source)).collect();
        let correction = |it: Correction| (Seconds(it.wrong), Seconds(it.right), it.by_caller);
        Self {
            present: clock.present.map(Seconds),
            origin: clock.origin.map(Seconds),
            arrivals: clock.arrivals,
            driven: clock.driven,
            pace: Seconds(clock.pace),
            votes: [&clock.votes.standing, &clock.votes.contradicted].map(votes),
            support: (witness, dates, Seconds(earliest), before.map(Seconds)),
            run: run.map(|Run { first, dates, turns }| (Seconds(first), dates, turns)),
            suspects: clock.suspects.0.iter().map(suspect).collect(),
            main,
            sources: (other_at, majority, last, waiting),
            correction: clock.correction.map(correction),
            dates: [&clock.recent, &clock.past].map(|it| it.iter().copied().map(Seconds).collect()),
            touched: touched.clone(),
            past: past.iter().copied().collect(),
        }
    }

    pub fn restore(self, lifetimes: &mut Lifetimes) {
        let (witness, dates, earliest, before) = self.support;
        let support = Support {
            witness: match witness {
                StoredWitness::One(source) => Witness::One(source),
                StoredWitness::Several => Witness::Several,
                StoredWitness::Caller => Witness::Caller,
            },
            dates,
            earliest: earliest.get(),
            before: before.map(Seconds::get),
            run: self.run.map(|(first, dates, turns)| Run { first: first.get(), dates, turns }),
        };
        let vote = |(date, source): (Seconds, _)| Vote { date: date.get(), source };
        let [mut standing, contradicted] =
            self.votes.map(|it| Vec::from_iter(it.into_iter().map(vote)));
        // Only damage can have put them out of order.
        standing.sort_by_key(|vote| vote.date);
        let suspect = |it: StoredSuspect| {
            let StoredSuspect { source, dates, skipped, doubts, in_a_row, is_overtaken } = it;
            let [earliest, latest] = dates.map(Seconds::get);
            Suspect { source, earliest, latest, skipped, doubts, in_a_row, is_overtaken }
        };
        let correction = |(wrong, right, by_caller): (Seconds, Seconds, _)| Correction {
            wrong: wrong.get(),
            right: right.get(),
            by_caller,
        };
        let (other_at, majority, last, waiting) = self.sources;
        let [recent, past] = self.dates.map(|it| it.into_iter().map(Seconds::get).collect());
        lifetimes.clock = Clock {
            present: self.present.map(Seconds::get),
            origin: self.origin.map(Seconds::get),
            arrivals: self.arrivals,
            driven: self.driven,
            limit: None,
            pace: self.pace.get(),
            votes: Votes { standing, contradicted },
            support,
            suspects: Suspects(self.suspects.into_iter().map(suspect).collect()),
            sources: Sources { main: self.main, other_at, majority, last, waiting },
            correction: self.correction.map(correction),
            recent,
            past,
        };
        (lifetimes.touched, lifetimes.past) = (self.touched, self.past.into());
    }
}
