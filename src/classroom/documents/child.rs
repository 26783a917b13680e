//! Reads one file in a process of its own, which the system ends if the file takes too much.
//!
//! The file goes in on standard input, and the `Outcome` comes back as JSON on standard output.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::extract::{Deadline, Outcome, Refusal, extract};

/// The one argument with which `organizer` is such a process.
pub(crate) const CHILD_ARGUMENT: &str = "--read-document";

pub(super) const LONGEST_READING: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub(super) struct ReadingProcess(Arc<Mutex<Child>>);

pub(super) struct KillOnDrop(ReadingProcess);

impl ReadingProcess {
    pub(super) fn start(program: &Path) -> io::Result<Self> {
        let mut command = Command::new(program);
        // A panic's message may quote the file, so it must not reach the server's log.
        command
            .arg(CHILD_ARGUMENT)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        Ok(Self(Arc::new(Mutex::new(command.spawn()?))))
    }

    pub(super) fn kill_on_drop(&self) -> KillOnDrop {
        KillOnDrop(self.clone())
    }

    /// Blocks until the process has ended.
    pub(super) fn read(self, file: Vec<u8>) -> io::Result<Outcome> {
        let (input, output) = {
            let mut child = self.child();
            (child.stdin.take(), child.stdout.take())
        };
        // It reads the whole file before it writes. If a pipe breaks, its status says why.
        let mut answer = Vec::new();
        drop(input.map(move |mut input| input.write_all(&file)));
        drop(output.map(|mut output| output.read_to_end(&mut answer)));
        let status = self.child().wait()?;
        match status.code() {
            Some(0) => Ok(serde_json::from_slice(&answer)?),
            // A signal: it ran out of memory, stack or time.
            None => Ok(Err(Refusal::TooComplex)),
            Some(_) => Err(io::Error::other(format!("the document reader ended with {status}"))),
        }
    }

    fn child(&self) -> MutexGuard<'_, Child> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        drop(self.0.child().kill());
    }
}

/// All that the child process does.
pub(crate) fn run_as_child() -> io::Result<()> {
    limit_this_process();
    let mut file = Vec::new();
    io::stdin().read_to_end(&mut file)?;
    let outcome = extract(&file, Deadline(Instant::now() + LONGEST_READING));
    io::stdout().write_all(&serde_json::to_vec(&outcome)?)?;
    io::stdout().flush()
}

#[cfg(unix)]
fn limit_this_process() {
    use rustix::process::{Resource, Rlimit, nice, setrlimit};

    /// Two of these and the server fit in 1 GB.
    const MOST_MEMORY: u64 = 384 << 20;

    // The limit on time ends it even if the server has died. A crash leaves no copy of the file.
    let seconds = LONGEST_READING.as_secs();
    for (resource, most) in
        [(Resource::Data, MOST_MEMORY), (Resource::Cpu, seconds), (Resource::Core, 0)]
    {
        // Linux refuses this only where the limit is lower already.
        let _ = setrlimit(resource, Rlimit { current: Some(most), maximum: Some(most) });
    }
    // Saves go first.
    let _ = nice(5);
}

#[cfg(not(unix))]
fn limit_this_process() {}
