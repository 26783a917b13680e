//! Reads a few files at a time, away from the threads that serve requests.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{Semaphore, oneshot};
use tokio::time::timeout;

use super::child::{LONGEST_READING, ReadingProcess};
use super::extract::{Deadline, Outcome, Refusal, extract};
use crate::domain::{Error, Result};

/// Two, so that one slow file keeps no other teacher waiting.
const AT_ONCE: usize = 2;

/// With `LONGEST_READING`, an answer comes within a proxy's usual minute.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

/// A thread that runs out of stack ends the whole process. Only the part in use takes memory.
const STACK: usize = 64 << 20;

#[derive(Clone)]
pub(crate) struct DocumentReader {
    /// The `organizer` binary. A program that embeds the library may have none.
    program: Option<Arc<Path>>,
    turns: Arc<Semaphore>,
}

impl DocumentReader {
    pub(crate) fn new(program: Option<PathBuf>) -> Self {
        Self { program: program.map(Arc::from), turns: Arc::new(Semaphore::new(AT_ONCE)) }
    }

    pub(super) async fn read(&self, file: Vec<u8>) -> Result<Outcome> {
        let turn = timeout(LONGEST_WAIT, self.turns.clone().acquire_owned()).await;
        let turn = turn.map_err(|_| Error::overloaded())?.map_err(Error::internal)?;
        let started = self.program.as_deref().map(ReadingProcess::start).transpose();
        let process = started
            .map_err(|cause| Error::internal(format!("no document reader starts: {cause}")))?;
        let _kill_on_drop = process.as_ref().map(ReadingProcess::kill_on_drop);

        // The thread keeps the turn, so work that has outlived its request still counts.
        let (sender, outcome) = oneshot::channel();
        let read = move || {
            let outcome = match process {
                Some(process) => process.read(file),
                None => Ok(extract(&file, Deadline(Instant::now() + LONGEST_READING))),
            };
            drop((turn, sender.send(outcome)));
        };
        let thread = std::thread::Builder::new().name("document".into()).stack_size(STACK);
        thread.spawn(read).map_err(Error::internal)?;
        match timeout(LONGEST_READING, outcome).await {
            Ok(outcome) => outcome.map_err(Error::internal)?.map_err(Error::internal),
            Err(_) => Ok(Err(Refusal::TooComplex)),
        }
    }
}
