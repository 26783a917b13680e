use super::citations::finished_sentences;
use super::*;

const UNCHECKED: &str = "(source not checked)";
const NO_LINK: &str = "(unchecked link left out)";
const NO_WORK: &str = "(unknown citation left out)";

fn sources() -> SourceChecker<'static> {
    let work = |number, author: &str, title: &str, is_retracted| Publication {
        number,
        title: title.into(),
        authors: vec![author.into()],
        year: Some(2020),
        doi: Some(format!("10.5555/real.{number}")),
        is_retracted,
        ..Publication::default()
    };
    let works = [
        work(1, "A. Exemplão", "Pairs Write Better Code", false),
        work(2, "B. Sample", "Coffee Cures Every Bug", true),
    ];
    let given = vec![
        "I read \"Sleep Habits Among Young Pupils\" at www.school.example/wiki/Sono_(ação), on Piaget.",
        "And doi:10.7777/mine.12.",
    ];
    SourceChecker { given, ..SourceChecker::default() }.with(&works)
}

/// A model may repeat a checked text, so a second check must change nothing.
fn checked(text: &str) -> String {
    let once = sources().check(text);
    assert_eq!(sources().check(&once), once);
    once
}

#[test]
fn a_work_that_no_search_returned_is_kept_and_marked() {
    for named in [
        "Piaget (1952) names four stages.",
        "Exemplão (1999) showed it.",
        "Nobody and Else (2020) showed it.",
        "It was shown (Nobody et al., 2020).",
        "It was shown (Exemplão, 2020; NOBODY, 2021).",
        "Nobody et al. Found it.",
        "Read \"The Great Invented Study of Things\".",
        "Read the paper “how things really work”.",
        "So it is (FREIRE, 1996, p. 25).",
        "So it is (Noy & Zhang 2023).",
        "Exemplão and Nobody (2020) agree.",
        "It holds, as in Nobody (2020).",
        "Read _Attention is all you need_.",
        "Nobody, J. (2019) Things.",
    ] {
        assert_eq!(
            checked(&format!("First. {named} {named}\nLast.")),
            format!("First. {named} {UNCHECKED} {named} {UNCHECKED}\nLast.")
        );
        assert!(sources().cited_in_all(named).iter().all(|work| work.number == 1));
    }
    assert_eq!(checked("| Piaget (1952) |\n"), format!("| Piaget (1952) {UNCHECKED} |\n"));
}

#[test]
fn an_unknown_link_or_marker_is_replaced_by_a_mark_and_its_sentence_stays() {
    for link in [
        "10.9999/fake",
        "doi: 10.9999/fake(1)2",
        "https://doi.org/10.5555/real.12",
        "https://fake.example/10.5555/real.1",
        "10.7777/mine.1",
        "<https://example.invalid/paper>",
        "(www.school.example/wiki/Other)",
        "`https://example.invalid/paper`",
        "journal.example.org/articles/1",
        "arXiv:2301.00001",
    ] {
        assert_eq!(checked(&format!("See {link}, é.")), format!("See {NO_LINK}, é."));
    }
    assert_eq!(checked("See [this](https://a.invalid/b)."), format!("See [this] {NO_LINK}."));
    assert_eq!(checked("$5 at https://a.invalid/b, or US$6"), format!("$5 at {NO_LINK}, or US$6"));
    assert_eq!(checked("So [ref 3]."), format!("So {NO_WORK}."));
    assert_eq!(checked("So [Refs. 1, 7-9]."), format!("So [ref 1] {NO_WORK}."));
    assert_eq!(checked("So [ref 1-99999999999999999999999]."), format!("So [ref 1] {NO_WORK}."));
}

#[test]
fn prose_code_formulas_and_true_citations_are_left_as_they_are() {
    for text in [
        "Exemplao et al. (2020) found it [ref 1]: https://doi.org/10.5555%2FREAL.1.\n\nIs 3.5 in [0, 9]?",
        "See [10.5555/real.1](https://doi.org/10.5555/real.1), \"Pairs Write Better Code\".",
        r"The median of [6, 8] is 7, and of [2] it is 2. Read `row[4]`. Take $\sqrt[3]{x}$ or 10.1234/2.",
        "Run `get(\"https://api.invalid/x\")[ref 9]`, or:\n```py\n# Nobody (2019)\nget('https://api.invalid')\n```\nDone.",
        "\\[ F (2020) = 10.9999/x \\] and $$\nMax (2020) [ref 2]\n$$ in ASP.NET/Core.",
        "Use the PISA (2018) data, and the *Technology Acceptance Model* (March 2020).",
        "Schools in Brazil (2021) closed, as after the French Revolution (1789).",
        "Shall we call the article \"LLMs and productivity in small teams\"?",
        "You said \"it feels a lot faster\". **Your Main Research Question** stands.",
        "You read *Sleep habits among young pupils* (https://school.example/wiki/Sono_(a%C3%A7%C3%A3o)).",
        "You gave https://www.school.example/ and https://doi.org/10.7777/mine.12.",
    ] {
        assert_eq!(checked(text), text);
    }
}

#[test]
fn a_title_that_is_unchecked_in_an_artifact_stays_so() {
    let made = checked("Read \"how things really work\". Teams get more done.");
    let sources = SourceChecker { made: vec![&made], ..sources() };
    assert!(sources.check("Read \"how things really work\".").ends_with(UNCHECKED));
    assert!(!sources.check("I wrote \"teams get more done\".").ends_with(UNCHECKED));
}

#[test]
fn a_retracted_work_is_marked_once_however_it_is_cited() {
    for text in [
        "So [ref 2].",
        "So 10.5555/real.2.",
        "Sample (2020) says so.",
        "So (Sample, 2020, p. 3).",
        "Coffee cures every bug, it says.",
    ] {
        assert_eq!(checked(&format!("{text} Next.")), format!("{text} (retracted) Next."));
    }
}

#[test]
fn a_sentence_is_finished_only_once_the_next_has_begun() {
    assert_eq!(finished_sentences("It holds. "), "");
    assert_eq!(finished_sentences("It holds. Nobody et al. (20"), "It holds. ");
}

proptest::proptest! {
    #[test]
    fn no_text_loses_a_word_that_is_outside_a_link(
        text in r"( ç |\$|`|```\n|\n|\. |É|Ab \(2020\)|\[ref 3\]|\(|\)|\]|\||https://a\.b/é |\\\()*"
    ) {
        assert_eq!(sources().check(&text).matches('ç').count(), text.matches('ç').count());
    }
}
