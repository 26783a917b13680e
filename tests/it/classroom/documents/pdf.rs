//! What comes out of a PDF.

use serde_json::json;

use super::files::{Pdf, plain, sample, showing};
use super::{text_of, upload};
use crate::support::{School, text};

#[actix::test]
async fn columns_tables_ligatures_and_powers_come_out_as_they_read() {
    let node = School::new().start().await;
    for name in ["libreoffice-columns.pdf", "chromium-columns.pdf"] {
        let text = text_of(&node, sample(name)).await;
        assert!(text.contains("\nLisbon\t12 hours\t15 hours\t9.5 hours\n"), "{text}");
        let words = Vec::from_iter(text.split_whitespace()).join(" ");
        let mut rest = words.as_str();
        for passage in [
            "The idea is difficult to give up, since a flame does feel hotter as you move towards it.",
            "The tilt of the Earth’s axis The Earth spins around an axis that is tilted by about 23.4°.",
            "a square with side x, its area is x². Now tilt the flashlight",
            "Water (H₂O) takes a great deal of energy to warm up",
            "Finally, reflect on your first guess. Which finding changed your mind?",
        ] {
            rest = rest.split_once(passage).unwrap_or_else(|| panic!("{passage}\n{text}")).1;
        }
    }
}

#[actix::test]
async fn a_pdf_with_only_an_owners_password_is_read_and_a_row_with_wrapped_cells_is_one_line() {
    let text = text_of(&*School::new().start().await, sample("restricted.pdf")).await;
    assert_eq!(
        Vec::from_iter(text.lines().filter(|line| !line.is_empty())),
        [
            "Amostra: a inclinação do eixo.",
            "Solstício de junho no norte\tO dia é mais longo do que a noite, e faz calor\t15 horas",
            "Equinócio\tIguais\t12 horas de sol em todo o planeta",
            "Fim.",
        ]
    );
}

#[actix::test]
async fn text_is_found_however_the_page_draws_it() {
    let node = School::new().start().await;
    for (content, wanted) in [
        ("BT /Plain 12 Tf 14 TL (One) Tj (Two) ' 0 0 (Three) \" ET", "One\nTwo\nThree"),
        ("BT /Plain 12 Tf 0 1 -1 0 300 300 Tm (On its side) Tj ET", "On its side"),
        ("/Unknown cs BT /Plain 12 Tf [(No)-300(space)] TJ ET", "No space"),
        ("BT /Plain 12 Tf (o) Tj /Span <</ActualText (ffi)>> BDC (X) Tj EMC (ce) Tj ET", "office"),
        ("BT /Plain 12 Tf [(caf\\302)333(e)] TJ ET", "café"),
        ("BT /Plain 12 Tf 72 714 Td (Above) Tj ET /Form Do", "Above\nIn a form"),
    ] {
        let pdf = Pdf { form: showing("In a form"), ..Pdf::of([plain(content)]) };
        assert_eq!(text_of(&node, pdf).await, wanted);
    }
}

#[actix::test]
async fn pages_whose_text_is_missing_are_named_and_the_others_are_read() {
    let node = School::new().start().await;
    let scan = || plain("/Picture Do");
    // pdf-extract panics at text with no font.
    let pages =
        [showing("First"), scan(), scan(), plain("BT (Lost) Tj ET"), showing("Last"), scan()];
    let read = upload(&node, Pdf::of(pages)).await.ok();
    assert_eq!(text(&read["text"]), "First\n\nLast");
    assert_eq!(
        read["warnings"],
        json!([
            "Pages 2–3, 6 have little or no text. If they are scans or pictures, their words are missing here.",
            "Some or all of page 4 could not be read. Compare the text with your file.",
        ])
    );
}
