use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::*;
use crate::config::SETTINGS;
use crate::domain::{Named, phrase};

/// Each id, with the names of its arguments.
type Entries = BTreeMap<String, BTreeSet<String>>;

fn leading_name(text: &str) -> String {
    let is_part = |c: &char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
    text.trim_start().chars().take_while(is_part).collect()
}

fn entries(locale: Locale) -> Entries {
    let mut entries = Entries::new();
    let mut id = String::new();
    for line in source(locale).lines().filter(|line| !line.starts_with('#')) {
        if line.starts_with(|c: char| c.is_ascii_lowercase()) {
            id = leading_name(line);
            assert!(entries.insert(id.clone(), [].into()).is_none(), "{id} stands twice");
        }
        for argument in line.split("{ $").skip(1) {
            entries.get_mut(&id).unwrap().insert(leading_name(argument));
        }
    }
    entries
}

/// The arguments of one macro call, from the text after its opening bracket.
fn arguments(call: &str) -> Vec<String> {
    let (mut depth, mut arguments) = (0, vec![String::new()]);
    for c in call.chars() {
        match c {
            ')' if depth == 0 => break,
            ',' if depth == 0 => arguments.push(String::new()),
            '(' | '[' => depth += 1,
            ')' | ']' => depth -= 1,
            '"' => {}
            c => arguments.last_mut().unwrap().push(c),
        }
    }
    let names = arguments.iter().map(|argument| leading_name(argument));
    names.filter(|name| !name.is_empty()).collect()
}

fn collect_uses(path: &Path, uses: &mut Vec<(String, BTreeSet<String>)>) {
    if path.is_dir() {
        for entry in path.read_dir().unwrap() {
            collect_uses(&entry.unwrap().path(), uses);
        }
    } else if path.extension().is_some_and(|it| it == "rs") && !path.ends_with("tests.rs") {
        let text = std::fs::read_to_string(path).unwrap();
        for call in text.split("phrase!(").skip(1) {
            let mut names = arguments(call).into_iter();
            uses.push((names.next().unwrap(), names.collect()));
        }
    }
}

#[test]
fn the_catalogues_parse_and_hold_the_same_entries() {
    for &locale in Locale::ALL {
        assert!(FluentResource::try_new(source(locale)).is_ok(), "{locale}");
        assert_eq!(entries(locale), entries(Locale::En));
    }
}

#[test]
fn the_code_uses_each_entry_and_no_other() {
    let meanings = SETTINGS.iter().map(|setting| (setting.meaning().id.into(), [].into()));
    let mut uses = meanings.collect();
    collect_uses(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &mut uses);

    let (known, mut unused) = (entries(Locale::En), entries(Locale::En));
    for (id, arguments) in &uses {
        assert_eq!(known.get(id), Some(arguments), "{id}");
        unused.remove(id);
    }
    assert_eq!(unused, Entries::new());
}

#[test]
fn an_argument_is_never_read_as_a_pattern() {
    let words = Locale::En.say(&phrase!("takes-text", field = "{ $field }\0"));
    assert_eq!(words, "{ $field }\0 takes text.");
}

/// Databases hold these ids and arguments. The snapshot may gain lines, and never lose or change one.
#[test]
fn the_phrases_of_failed_deliveries_stay() {
    let entries = entries(Locale::En);
    let ids = include_str!("en/delivery.ftl").lines().map(leading_name);
    let ids = ids.filter(|id| entries.contains_key(id));
    let lines: Vec<_> = ids.map(|id| format!("{id} {:?}", entries[&id])).collect();
    insta::assert_snapshot!(lines.join("\n"));
}

/// The names of an entry's attributes or variables.
fn shape(entry: &serde_json::Value) -> BTreeSet<String> {
    let variables =
        entry.as_array().into_iter().flatten().filter_map(|part| part["variable"].as_str());
    let attributes =
        entry.as_object().into_iter().flat_map(|group| group.keys().map(String::as_str));
    variables.chain(attributes).map(String::from).collect()
}

/// That a script uses no word which its catalogue lacks is for `.ci/web/lint` to check.
#[test]
fn each_page_has_the_same_words_in_every_language_and_uses_them_all() {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/web/ui/assets");
    let scripts = |folder: &str| -> String {
        let files = assets.join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
        let scripts = files.filter(|file| file.extension().is_some_and(|it| it == "js"));
        scripts.map(|file| std::fs::read_to_string(file).unwrap().to_lowercase()).collect()
    };
    let pages = ["common", "chat", "class", "concerns", "dashboard", "demo"];
    for page in pages {
        let shapes = |locale: Locale| -> Entries {
            locale
                .page_words(page)
                .unwrap()
                .iter()
                .map(|(id, it)| (id.clone(), shape(it)))
                .collect()
        };
        assert_eq!(shapes(Locale::PtBr), shapes(Locale::En), "{page}");
        let code = if page == "common" { pages.map(scripts).concat() } else { scripts(page) };
        for id in shapes(Locale::En).keys() {
            let used = crate::domain::text::pattern(&format!(
                r#"(\bt\.|common\.|"){}\b"#,
                id.replace('-', "")
            ));
            assert!(used.is_match(&code), "{page} does not use {id}");
        }
    }
}

#[test]
fn the_demo_replaces_only_words_that_a_page_has() {
    for page in ["common", "chat", "class", "dashboard"] {
        let changes = |locale: Locale| locale.page_words(&format!("demo/{page}")).unwrap();
        assert!(changes(Locale::PtBr).keys().eq(changes(Locale::En).keys()), "{page}");
        for &locale in Locale::ALL {
            let usual = locale.page_words(page).unwrap();
            for (id, change) in changes(locale) {
                assert!(shape(&change).is_subset(&shape(&usual[&id])), "{page}, {id}");
            }
        }
    }
}
