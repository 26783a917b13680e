//! The real binary, as a command that ends or as a server.

use std::ffi::OsStr;
use std::fs::read_to_string;
use std::ops::Deref;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};

use serde_json::Value;
use tempfile::NamedTempFile;

use super::{ADMIN_KEY, Api, until};

#[must_use]
pub(crate) struct Run(Command);

#[derive(Debug)]
pub(crate) struct Output {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

/// Killed when dropped.
pub(crate) struct Process {
    child: Child,
    stdout: NamedTempFile,
    stderr: NamedTempFile,
}

/// A running `organizer serve`. It stands for its admin's API.
pub(crate) struct Server {
    process: Process,
    api: Api,
}

impl Run {
    pub(crate) fn new(folder: &Path, arguments: &[&str]) -> Self {
        Self::of_build(Path::new(env!("CARGO_BIN_EXE_organizer")), folder, arguments)
    }

    pub(super) fn of_build(binary: &Path, folder: &Path, arguments: &[&str]) -> Self {
        let mut command = Command::new(binary);
        command.args(arguments).current_dir(folder).env_clear();
        Self(command)
    }

    /// Another program, with this process's environment.
    pub(crate) fn other(program: impl AsRef<OsStr>, arguments: &[&str]) -> Self {
        let mut command = Command::new(program);
        command.args(arguments);
        Self(command)
    }

    pub(crate) fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.0.env(name, value);
        self
    }

    pub(crate) async fn output(self) -> Output {
        self.spawn().output().await
    }

    /// Returns once the server has printed its address.
    pub(crate) async fn serve(self) -> Server {
        self.try_serve().await.unwrap()
    }

    /// Fails with the complaint of a server that does not start.
    pub(crate) async fn try_serve(self) -> Result<Server, String> {
        let mut process = self.spawn();
        let address = until("a server to start", async || {
            if process.child.try_wait().unwrap().is_some() {
                return Some(Err(process.stderr()));
            }
            let printed = read_to_string(&process.stdout).unwrap();
            printed.split_once("http://")?.1.split_once('\n')?.0.parse().ok().map(Ok)
        });
        let api = Api::anonymous(address.await?).holding(ADMIN_KEY);
        Ok(Server { process, api })
    }

    /// Returns once `demo --serve` has printed its address, with that address's path.
    pub(crate) async fn serve_demo(self) -> (Server, String) {
        let mut process = self.spawn();
        let printed = until("the demo to start", async || {
            assert!(process.child.try_wait().unwrap().is_none(), "{}", process.stderr());
            Some(process.stdout().split_once("http://")?.1.split_once('\n')?.0.to_owned())
        });
        let printed = printed.await;
        let (address, path) = printed.split_at(printed.find('/').unwrap());
        (Server { process, api: Api::anonymous(address.parse().unwrap()) }, path.into())
    }

    /// The same run, started by `sh` after `prelude`.
    pub(crate) fn after(self, prelude: &str) -> Self {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", &format!(r#"{prelude}; exec "$0" "$@""#)]);
        shell.arg(self.0.get_program()).args(self.0.get_args());
        shell.current_dir(self.0.get_current_dir().unwrap()).env_clear();
        shell.envs(self.0.get_envs().map(|(name, value)| (name, value.unwrap())));
        Self(shell)
    }

    /// Runs with this text as its standard input.
    pub(crate) async fn typing(self, text: &str) -> Output {
        let input = NamedTempFile::new().unwrap();
        std::fs::write(&input, text).unwrap();
        self.spawn_reading(input.reopen().unwrap().into()).output().await
    }

    pub(crate) fn spawn(self) -> Process {
        self.spawn_reading(Stdio::null())
    }

    fn spawn_reading(mut self, input: Stdio) -> Process {
        let [stdout, stderr] = [(); 2].map(|()| NamedTempFile::new().unwrap());
        let command = self.0.stdout(stdout.reopen().unwrap()).stderr(stderr.reopen().unwrap());
        let child = command.stdin(input).spawn();
        let child = child.unwrap_or_else(|cause| panic!("{:?}: {cause}", self.0.get_program()));
        Process { child, stdout, stderr }
    }
}

impl Process {
    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }

    pub(crate) fn stdout(&self) -> String {
        read_to_string(&self.stdout).unwrap()
    }

    pub(crate) fn stderr(&self) -> String {
        read_to_string(&self.stderr).unwrap()
    }

    /// Sends SIGKILL.
    pub(crate) async fn kill(mut self) -> Output {
        self.child.kill().unwrap();
        self.output().await
    }

    /// Sends SIGTERM at once. The future is the process's end.
    pub(crate) fn terminate(self) -> impl Future<Output = Output> {
        self.signal("TERM");
        self.output()
    }

    fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    async fn output(mut self) -> Output {
        Output {
            status: until("a process to end", async || self.child.try_wait().unwrap()).await,
            stdout: read_to_string(&self.stdout).unwrap(),
            stderr: self.stderr(),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Server {
    pub(crate) fn stdout(&self) -> String {
        self.process.stdout()
    }

    pub(crate) fn stderr(&self) -> String {
        self.process.stderr()
    }

    /// Sends SIGKILL.
    pub(crate) async fn kill(self) -> Output {
        self.process.kill().await
    }

    pub(crate) fn terminate(self) -> impl Future<Output = Output> {
        self.process.terminate()
    }

    pub(crate) fn signal(&self, name: &str) {
        self.process.signal(name);
    }

    pub(crate) fn id(&self) -> u32 {
        self.process.id()
    }

    /// The most bytes that it has had in memory, where Linux tells.
    pub(crate) fn peak_memory(&self) -> Option<u64> {
        let status = read_to_string(format!("/proc/{}/status", self.id())).ok()?;
        let kib = status.split("VmHWM:").nth(1)?.split_whitespace().next()?;
        Some(kib.parse::<u64>().ok()? << 10)
    }
}

impl Deref for Server {
    type Target = Api;

    fn deref(&self) -> &Api {
        &self.api
    }
}

impl Output {
    /// What a command that must succeed printed.
    #[track_caller]
    pub(crate) fn ok(self) -> String {
        assert!(self.status.success(), "{self:?}");
        self.stdout
    }

    /// The complaint of a command that must fail.
    #[track_caller]
    pub(crate) fn failure(self) -> String {
        assert_eq!(self.status.code(), Some(1), "{self:?}");
        self.stderr
    }

    /// What a command that must succeed printed as JSON.
    #[track_caller]
    pub(crate) fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    /// Standard error, each line of which must be JSON.
    pub(crate) fn log(&self) -> Vec<Value> {
        self.stderr.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }
}
