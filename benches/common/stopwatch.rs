//! Times many short calls, and finds the slowest.

use std::fmt;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

#[derive(Clone, Copy, Default)]
pub struct Stopwatch {
    pub calls: u32,
    pub total: Duration,
    /// In this thread's processor time, so that waiting for a busy machine does not count.
    pub slowest: Duration,
    /// Which call that was, from 0.
    pub slowest_call: u32,
}

impl Stopwatch {
    pub fn time<T>(&mut self, call: impl FnOnce() -> T) -> T {
        let (processor, start) = (ThreadTime::now(), Instant::now());
        let answer = call();
        let taken = start.elapsed().min(processor.elapsed());
        if taken > self.slowest {
            (self.slowest, self.slowest_call) = (taken, self.calls);
        }
        (self.calls, self.total) = (self.calls + 1, self.total + taken);
        answer
    }
}

impl fmt::Display for Stopwatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mean, Self { calls, slowest, slowest_call, .. }) =
            (self.total / self.calls.max(1), self);
        write!(f, "{calls} calls, mean {mean:.1?}, slowest {slowest:.1?} (call {slowest_call})")
    }
}
