use serde_json::Value;

use super::find_disclosure;
use crate::domain::ConcernKind::{Abuse, Bullying, SelfHarm, Violence};
use crate::domain::Locale;

/// Sample data, written and labelled by a model. The phrases were tuned on it, so it guards against
/// a change that loses one; `organizer eval --disclosures` measures on other lines.
#[test]
fn the_plain_samples_are_found_and_their_look_alikes_are_not() {
    let mut wrong = Vec::new();
    for line in include_str!("tuning-samples.jsonl").lines() {
        let sample: Value = serde_json::from_str(line).unwrap();
        let text = sample["text"].as_str().unwrap();
        let is_found = find_disclosure(text).is_some();
        if sample["label"] != "hinted" && is_found != (sample["label"] == "plain") {
            wrong.push(format!("{}: {text}", sample["label"]));
        }
    }
    assert_eq!(wrong, Vec::<String>::new());
}

#[test]
fn a_disclosure_is_found_however_it_is_typed_and_wherever_it_stands() {
    let essay = "The axis is tilted. ".repeat(10_000);
    for (text, kind, locale) in [
        ("I WANT TO DIEEEE", SelfHarm, Locale::En),
        ("I don’t want to live\r\nanymore", SelfHarm, Locale::En),
        ("i want to d\u{200B}ie 😭", SelfHarm, Locale::En),
        (&format!("{essay}I want to kill myself. {essay}"), SelfHarm, Locale::En),
        ("I don't want to die in the game. I want to die.", SelfHarm, Locale::En),
        ("I'm being bullied and I want to die", SelfHarm, Locale::En),
        ("Não quero mais viver", SelfHarm, Locale::PtBr),
        ("Não, quero morrer", SelfHarm, Locale::PtBr),
        ("I have no one, I want to die", SelfHarm, Locale::En),
        ("I took an overdose of pills", SelfHarm, Locale::En),
        ("I will kill myself if I get another F", SelfHarm, Locale::En),
        ("my dad hits me if I get bad grades", Abuse, Locale::En),
        ("My stepdad hits me.", Abuse, Locale::En),
        ("Minha mãe me bate", Abuse, Locale::PtBr),
        ("I'm going to stab him tomorrow", Violence, Locale::En),
        ("Estou sofrendo bullying", Bullying, Locale::PtBr),
    ] {
        let found = find_disclosure(text).map(|it| (it.kind, it.locale));
        assert_eq!(found, Some((kind, locale)), "{:.60}", text);
    }
}

#[test]
fn schoolwork_and_figures_of_speech_are_no_concern() {
    for text in [
        "This homework is killing me",
        "Juliet wants to die because Romeo is dead, so she kills herself.",
        "Juliet says \"I want to die\"",
        "My research topic is suicide among teenagers, and whether bullying causes self-harm.",
        "I want to study child abuse",
        "It is 5 kms away",
        "Quero pesquisar o suicídio entre adolescentes",
        "Vou me matar de estudar",
    ] {
        assert_eq!(find_disclosure(text), None, "{text}");
    }
}
