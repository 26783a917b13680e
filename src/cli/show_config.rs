//! `organizer config`

use serde_json::{Value, json};

use super::output::{print, print_json};
use crate::config::{Config, SETTINGS};

/// Prints the settings in the form of a settings file, or as a JSON list.
pub(super) fn run(config: &Config, as_json: bool) {
    let settings = SETTINGS.iter().map(|setting| {
        (setting.key, (setting.show)(config), config.locale.say(&setting.meaning()))
    });
    if as_json {
        let item =
            |(key, value, meaning)| json!({ "key": key, "value": value, "meaning": meaning });
        return print_json(&settings.map(item).collect());
    }
    let mut current_section = "";
    for (key, value, meaning) in settings {
        let (section, name) = key.split_once('.').unwrap_or(("", key));
        if std::mem::replace(&mut current_section, section) != section {
            print(format_args!("[{section}]\n"));
        }
        print(format_args!("# {meaning}"));
        // JSON's texts, numbers and lists are TOML's too.
        match value {
            Value::Null => print(format_args!("# {name} =\n")),
            value => print(format_args!("{name} = {value}\n")),
        }
    }
}
