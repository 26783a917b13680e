use super::citations::finished_sentences;
use super::*;

fn sources() -> Sources {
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
    let plain_words = ["brazil".to_owned()].into();
    Sources { plain_words, retracted: "(retracted)".into(), ..Sources::default() }.with(&works)
}

#[test]
fn a_sentence_that_cites_an_unknown_work_is_dropped() {
    for invented in [
        "See 10.9999/fake.",
        "See https://doi.org/10.5555/real.12.",
        "See [10.5555/real.1](https://doi.org/10.9999/fake).",
        "See https://example.invalid/paper.",
        "It was shown [3].",
        "It was shown [1, 7].",
        "Nobody (2019) showed it.",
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
        "Brazil (2023) found a gain. They found more.",
        "Read _Attention is all you need_.",
        "It is at journal.example.org/articles/1.",
        "Read *The Great Invented Study*.",
    ] {
        assert_eq!(
            sources().clean(&format!("First. {invented} Last.")).replace("First. ", ""),
            "Last.",
            "{invented}"
        );
    }
    assert_eq!(
        sources().clean(
            "Works:\n- Nobody (2019). A title.\nNobody, J. (2019). A title. Venue, 3.\n- Next"
        ),
        "Works:\n- Next"
    );
}

#[test]
fn prose_and_true_citations_are_left_as_they_are() {
    for text in [
        "Exemplao et al. (2020) found it [1]: https://doi.org/10.5555/REAL.1.\n\nIs 3.5 in [0, 9]?",
        "See [10.5555/real.1](https://doi.org/10.5555/real.1), \"Pairs Write Better Code\".",
        "Use the PISA (2018) data, and the *Technology Acceptance Model* (March 2020). Scores lie in [1, 5].",
        "Shall we call the article \"LLMs and productivity in small teams\"?",
        "Schools in Brazil (2021) closed. You said \"it feels a lot faster\". **Your Main Research Question** stands.",
    ] {
        assert_eq!(sources().clean(text), text);
    }
}

#[test]
fn a_retracted_work_is_marked_once_however_it_is_cited() {
    for text in [
        "So [2].",
        "So 10.5555/real.2.",
        "Sample (2020) says so.",
        "So (Sample, 2020, p. 3).",
        "Coffee cures every bug, it says.",
    ] {
        let marked = sources().clean(&format!("{text} Next."));
        assert_eq!(marked, format!("{text} (retracted) Next."));
        assert_eq!(sources().clean(&marked), marked);
    }
}

#[test]
fn a_sentence_is_finished_only_once_the_next_has_begun() {
    assert_eq!(finished_sentences("It holds. "), "");
    assert_eq!(finished_sentences("It holds. Nobody et al. (20"), "It holds. ");
}
