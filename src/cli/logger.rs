//! The log, on standard error: readable on a terminal, otherwise one JSON object a line.
//!
//! A record's message is its `action`, a stable name, and its key-values are its `data`.

use std::io::{IsTerminal, Write, stderr};

use chrono::{SecondsFormat, Utc};
use log::kv::{self, VisitSource};
use log::{Level, LevelFilter, Log, Metadata, Record};
use serde::Serialize;

use super::output::visible;
use crate::domain::JsonObject;

pub(super) fn install(verbose: bool) {
    let logger = Logger { for_a_person: stderr().is_terminal() };
    if log::set_boxed_logger(Box::new(logger)).is_ok() {
        log::set_max_level(if verbose { LevelFilter::Debug } else { LevelFilter::Info });
    }
    std::panic::set_hook(Box::new(|panic| {
        let location = panic.location().map(ToString::to_string);
        log::error!(message = panic.payload_as_str(), location; "panicked");
    }));
}

pub(super) fn limit_unless_verbose(level: LevelFilter) {
    if log::max_level() < LevelFilter::Debug {
        log::set_max_level(level);
    }
}

struct Logger {
    for_a_person: bool,
}

#[derive(Serialize)]
struct LogLine<'a> {
    timestamp: String,
    level: &'a str,
    component: &'a str,
    action: String,
    data: JsonObject,
}

impl Log for Logger {
    /// Below a warning, other crates describe requests, and those hold credentials.
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.target().starts_with("organizer") || metadata.level() <= Level::Warn
    }

    fn log(&self, record: &Record<'_>) {
        if !self.enabled(record.metadata()) {
            return;
        }
        let module = record.target().trim_start_matches("organizer::");
        let mut line = LogLine {
            timestamp: Utc::now().to_rfc3339_opts(SecondsFormat::Millis, true),
            level: record.level().as_str(),
            component: module.split("::").next().unwrap_or(module),
            action: record.args().to_string(),
            data: JsonObject::new(),
        };
        let _ = record.key_values().visit(&mut line);
        let text = match self.for_a_person {
            true => line.readable(),
            false => serde_json::to_string(&line).unwrap_or_default(),
        };
        let _ = stderr().write_all((text + "\n").as_bytes());
    }

    fn flush(&self) {}
}

impl LogLine<'_> {
    fn readable(&self) -> String {
        let Self { timestamp, level, component, action, .. } = self;
        let data = self.data.iter().map(|(key, value)| match value.as_str() {
            Some(word) if !word.contains(' ') => format!(" {key}={word}"),
            _ => format!(" {key}={value}"),
        });
        visible(&format!("{timestamp} {level:5} {component}: {action}{}", data.collect::<String>()))
    }
}

impl<'kv> VisitSource<'kv> for LogLine<'_> {
    fn visit_pair(&mut self, key: kv::Key<'kv>, value: kv::Value<'kv>) -> Result<(), kv::Error> {
        self.data.insert(key.to_string(), serde_json::to_value(value).unwrap_or_default());
        Ok(())
    }
}
