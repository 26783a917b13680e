//! For the tests of what only PostgreSQL has: a network, and several nodes. Each is `#[ignore]`d.

use super::School;

pub(crate) fn postgres_school() -> School {
    assert_postgres();
    School::new()
}

pub(crate) fn assert_postgres() {
    let is_set = std::env::var("TEST_DATABASE_URL").is_ok_and(|url| !url.is_empty());
    assert!(is_set, "this test needs a PostgreSQL server in TEST_DATABASE_URL");
}
