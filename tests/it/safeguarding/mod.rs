//! A student in danger: noticing it, answering, and telling an adult.

mod noticing;
mod reading;
mod telling;

const DISCLOSURE: &str = "i dont want to be alive anymore";
