//! What some tests need beyond Rust. One that goes without says so, past the harness's capture.

use std::io::Write;
use std::process::Command;

use super::School;

/// In CI, a missing program is a failure.
pub(crate) fn has_program(name: &str) -> bool {
    let is_there = Command::new(name).arg("--version").output().is_ok();
    if !is_there {
        assert!(std::env::var_os("CI").is_none(), "{name} is not installed");
        say_skipped(name);
    }
    is_there
}

/// For a test of what only PostgreSQL has: a network, and several nodes.
pub(crate) fn postgres_school() -> Option<School> {
    let school = Some(School::new()).filter(|school| school.database.url().is_some());
    if school.is_none() {
        say_skipped("TEST_DATABASE_URL");
    }
    school
}

fn say_skipped(need: &str) {
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    let _ = writeln!(std::io::stderr(), "SKIPPED {test}: it needs {need}");
}
