//! A PostgreSQL server of one's own, with its default durability, that may be crashed.

use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

/// Stopped and deleted when dropped.
pub(crate) struct Cluster {
    pub url: String,
    pub port: u16,
    folder: TempDir,
}

impl Cluster {
    pub(crate) fn start() -> Self {
        let cluster = Self::without_data();
        succeed(cluster.tool("initdb").args([
            "-U",
            "postgres",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
        ]));
        succeed(&mut cluster.control("start"));
        cluster
    }

    /// A running replica of this server.
    pub(crate) fn standby(&self) -> Self {
        let standby = Self::without_data();
        let mut copy = standby.tool("pg_basebackup");
        succeed(copy.args(["--write-recovery-conf", "--checkpoint=fast", "--dbname", &self.url]));
        succeed(&mut standby.control("start"));
        standby
    }

    fn without_data() -> Self {
        // `/tmp` may be in memory, where a sync costs nothing.
        let (folder, port) = (tempfile::tempdir_in("/var/tmp").unwrap(), free_port());
        if is_root() {
            succeed(Command::new("chown").arg("postgres").arg(folder.path()));
        }
        let url = format!("postgres://postgres@127.0.0.1:{port}/postgres");
        Self { url, port, folder }
    }

    /// Ends the server with no checkpoint, as a crash does, and returns once it has recovered.
    pub(crate) async fn crash_and_recover(&self) {
        self.order("restart").await;
    }

    /// `stop`, `start` or `promote`.
    pub(crate) async fn order(&self, verb: &str) {
        let mut command = self.control(verb);
        tokio::task::spawn_blocking(move || succeed(&mut command)).await.unwrap();
    }

    fn control(&self, verb: &str) -> Command {
        let options =
            format!("-p {} -k . -c listen_addresses=127.0.0.1 -c max_connections=200", self.port);
        let mut command = self.tool("pg_ctl");
        command.args([verb, "-w", "-m", "immediate", "-l", "log", "-o", &options]);
        command
    }

    fn tool(&self, name: &str) -> Command {
        let mut command = unprivileged(&postgres_program(name));
        command.current_dir(self.folder.path()).arg("-D").arg(self.folder.path().join("data"));
        command
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        let _ = self.control("stop").output();
    }
}

/// Debian keeps the server's programs off the `PATH`.
pub(crate) fn postgres_program(name: &str) -> PathBuf {
    let versions = Path::new("/usr/lib/postgresql").read_dir().into_iter().flatten().flatten();
    let programs = versions.map(|version| version.path().join("bin").join(name));
    programs.filter(|program| program.exists()).max().unwrap_or_else(|| name.into())
}

/// A port that was free a moment ago, below the range from which the system hands out its own.
pub(crate) fn free_port() -> u16 {
    let first = fastrand::u16(20_000..30_000);
    (first..).find(|port| std::net::TcpListener::bind(("127.0.0.1", *port)).is_ok()).unwrap()
}

pub(crate) fn is_root() -> bool {
    Command::new("id").arg("-u").output().unwrap().stdout == b"0\n"
}

/// PostgreSQL refuses to run as root.
fn unprivileged(program: &Path) -> Command {
    if !is_root() {
        return Command::new(program);
    }
    let mut command = Command::new("runuser");
    command.args(["-u", "postgres", "--"]).arg(program);
    command
}

fn succeed(command: &mut Command) {
    let output = command.output();
    let output =
        output.unwrap_or_else(|cause| panic!("{command:?}: {cause}. Install PostgreSQL's server."));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
}
