//! The real service, as a child process.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;

pub const CALLS_BETWEEN_CHECKPOINTS: usize = 25;

pub struct Process {
    child: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Process {
    pub fn command(database: &Path) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sqlite-service"));
        command.arg(database).arg(CALLS_BETWEEN_CHECKPOINTS.to_string());
        command
    }

    pub fn start(database: &Path) -> Self {
        let mut command = Self::command(database);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap()).lines();
        Self { child, answers }
    }

    pub fn send(&mut self, call: &Value) {
        let input = self.child.stdin.as_mut().unwrap();
        input.write_all(format!("{call}\n").as_bytes()).unwrap();
    }

    /// `None` once the process has ended. An answer that a kill cut short is no answer.
    pub fn answer(&mut self) -> Option<Value> {
        serde_json::from_str(&self.answers.next()?.unwrap()).ok()
    }

    pub fn call(&mut self, call: &Value) -> Value {
        self.send(call);
        self.answer().expect("the service should answer")
    }

    /// SIGKILL on Unix: the service gets no chance to tidy up.
    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}
