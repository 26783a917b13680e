//! The two baselines. Organizer makes their tables and sessions, and is stopped before they run.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use crate::load::{CLIENTS, MESSAGE_BYTES, Target, Timed, content};
use crate::subject::{Store, Subject, assert_stored, settle};
use crate::support::{Process, Run, School, free_port, postgres_program, until};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/baselines");

/// Installs the baselines' packages into a virtual environment under `target`, and returns its Python.
pub(crate) fn install_python() -> PathBuf {
    let venv = Path::new(env!("CARGO_TARGET_TMPDIR")).join("baseline-venv");
    let python = venv.join("bin/python");
    let requirements = format!("{FOLDER}/requirements.txt");
    assert!(Command::new("python3").args(["-m", "venv"]).arg(&venv).status().unwrap().success());
    let install =
        ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", &requirements];
    assert!(Command::new(&python).args(install).status().unwrap().success());
    python
}

async fn prepare(server: &str, sessions: u64) -> School {
    let subject = Subject::start(Store(Some(server))).await;
    subject.create(sessions).await;
    // Statistics, as a database in use has them.
    subject.school.database.execute("ANALYZE chat_sessions").unwrap();
    settle(&subject.school.database);
    subject.school
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().unwrap().get()
}

/// Serves that module's app on the school's database, with uvloop and no access log.
pub(crate) async fn uvicorn(
    python: &Path,
    (module, workers): (&str, usize),
    school: &School,
    prepare: impl FnOnce(Run) -> Run,
) -> (Process, Target) {
    let port = free_port();
    let options = format!(
        "-m uvicorn {module}:app --no-access-log --port {port} --workers {workers} --app-dir"
    );
    let arguments: Vec<_> = options.split(' ').chain([FOLDER]).collect();
    let run =
        Run::other(python, &arguments).env("API_KEY", "key").env("PYTHONDONTWRITEBYTECODE", "1");
    let uvicorn = prepare(run.env("DATABASE_URL", school.database.url().unwrap().as_str())).spawn();
    let is_up =
        async || (uvicorn.stderr().matches("startup complete").count() == workers).then_some(());
    until("uvicorn", is_up).await;
    (uvicorn, Target { address: ([127, 0, 0, 1], port).into(), key: "key".into() })
}

/// With one worker for each core.
pub(crate) async fn fastapi(python: &Path, server: &str, sessions: u64) -> Timed {
    let warm_up = 2 * CLIENTS;
    let school = prepare(server, warm_up + sessions).await;
    let (uvicorn, target) = uvicorn(python, ("app", cores()), &school, |run| run).await;
    target.save(0..warm_up, 6, MESSAGE_BYTES).await;
    let timed = target.save(warm_up..warm_up + sessions, 6, MESSAGE_BYTES).await;
    uvicorn.terminate().await;
    assert_stored(&school.database, warm_up + sessions);
    timed
}

/// 64 connections, with prepared statements. The first third of its saves warms them up.
pub(crate) async fn pgbench(server: &str, sessions: u64) -> Timed {
    let sessions = (sessions * 3 / 2).next_multiple_of(CLIENTS);
    let (school, saves_each) = (prepare(server, sessions).await, sessions / CLIENTS * 6);
    let options = format!(
        "-n -M prepared -j 1 -c {CLIENTS} -t {saves_each} -D step=0 -D clients={CLIENTS} -l"
    );
    let (log, url) = (school.path("latency"), school.database.url().unwrap());
    let (text, script) =
        (format!("content={}", content(MESSAGE_BYTES)), format!("{FOLDER}/save.sql"));
    let rest = ["--log-prefix", log.to_str().unwrap(), "-D", &text, "-f", &script, url.as_str()];
    let arguments: Vec<_> = options.split(' ').chain(rest).collect();
    Run::other(postgres_program("pgbench"), &arguments).output().await.ok();
    assert_stored(&school.database, sessions);

    let mut files = school.path("").read_dir().unwrap().map(|file| file.unwrap().path());
    let log = files.find(|file| file.file_stem().unwrap() == "latency").unwrap();
    // A line has the latency in µs as its third field, and the time of its end as its last two.
    let save = |line: &str| {
        let fields: Vec<u64> = line.split(' ').map(|field| field.parse().unwrap()).collect();
        (fields[4] * 1_000_000 + fields[5], Duration::from_micros(fields[2]))
    };
    let mut saves: Vec<_> = std::fs::read_to_string(log).unwrap().lines().map(save).collect();
    saves.sort();
    let warm = &saves[saves.len() / 3..];
    let total = Duration::from_micros(warm[warm.len() - 1].0 - warm[0].0);
    Timed::new(warm.iter().map(|(_, latency)| *latency).collect(), total)
}
