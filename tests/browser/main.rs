//! The pages in real Chromium. It needs `chromedriver` on the `PATH`, and axe-core, which
//! `npm ci --prefix .ci/web` installs. Screenshots of each page go to `target/tmp`.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::indexing_slicing, clippy::panic)]

#[path = "../it/support/mod.rs"]
mod support;

mod audit;
mod audit_log;
mod class;
mod course;
mod dashboard;
mod dashboard_actions;
mod demo;
mod formulas;
mod insights;
mod marking;
mod outside_tutor;
mod plans;
mod preparing;
mod safeguarding;
mod sign_in;
mod student;
mod usage;
mod webdriver;
mod week;

const AWKWARD: &str = "<img src=x onerror=alert(1)> x<y";
