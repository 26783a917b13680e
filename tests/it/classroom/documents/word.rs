//! What comes out of a Word file.

use super::files::{paragraph, run, sample, word};
use super::{text_of, upload};
use crate::support::{School, text};

#[actix::test]
async fn accents_bullets_tables_and_powers_come_out_as_they_read() {
    let text = text_of(&*School::new().start().await, sample("portuguese.docx")).await;
    for passage in [
        "Por que existem as estações do ano?\n\nA inclinação do eixo\n\n",
        "aquecimento.\n• A água (H₂O) dos oceanos",
        "\nCidade\tMarço\tJunho\tDezembro\nÉvora\t12 horas\t15 horas\t9,5 horas\n",
        "uma área x². O que",
    ] {
        assert!(text.contains(passage), "{passage}\n{text}");
    }
}

#[actix::test]
async fn equations_footnotes_and_text_boxes_are_kept_and_deleted_words_are_not() {
    let text = text_of(&*School::new().start().await, sample("features.docx")).await;
    assert_eq!(
        Vec::from_iter(text.split("\n\n").skip(2)),
        [
            "I=P/(4πr²)",
            "A square patch has side x=√A₀ at noon.",
            "The axis is tilted by 23.4°.[1]",
            "The Earth is closest to the Sun in January.",
            "See the box.",
            "Remember: tilt, not distance, causes the seasons.",
            "End of the handout.",
            "[1] The tilt varies slowly, over about 41,000 years.",
        ]
    );
}

#[actix::test]
async fn runs_and_equations_keep_their_meaning_on_one_line() {
    let node = School::new().start().await;
    let raised = |text| run(r#"<w:vertAlign w:val="superscript"/>"#, text);
    let tag = |name: &str, inside: &str| format!("<m:{name}>{inside}</m:{name}>");
    let part = |name, text| tag(name, &tag("r", &tag("t", text)));
    let fraction = |above, below| tag("f", &(part("num", above) + &part("den", below)));
    let sum = tag("naryPr", r#"<m:chr m:val="∑"/>"#) + &part("sub", "k=1") + &part("sup", "n");
    for (inside, wanted) in [
        (run("", "10") + &raised("-") + &raised("3 ") + &run("", "m"), "10⁻³ m"),
        (run("", "2") + &raised("x+") + &raised("1"), "2^(x+1)"),
        (run("", "21") + &raised("st"), "21st"),
        (run("", "a &lt; b &amp; caf&#233;"), "a < b & café"),
        (format!("<w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>{}<w:r><w:tab/><w:t>B</w:t><w:br/><w:t>C</w:t></w:r>", run("", "A")), "A\tB\nC"),
        (r#"<w:r><w:sym w:font="Symbol" w:char="F070"/><w:sym w:font="Symbol" w:char="F0B3"/><w:sym w:font="Symbol" w:char="F0D6"/></w:r>"#.into(), "π≥√"),
        (format!("<w:r><w:instrText>DATE</w:instrText></w:r><w:moveFrom>{0}</w:moveFrom><w:moveTo>{0}</w:moveTo>", run("", "Once")), "Once"),
        (tag("oMath", &(fraction("1", "2") + &part("box", "x"))), "(1/2)x"),
        (tag("oMath", &fraction("a+b", "2c")), "(a+b)/(2c)"),
        (tag("oMath", &tag("rad", &(part("deg", "3") + &part("e", "x+1")))), "³√(x+1)"),
        (tag("oMath", &tag("nary", &(sum + &part("e", "k")))), "∑_(k=1)ⁿ k"),
    ] {
        assert_eq!(text_of(&node, word(&format!("<w:p>{inside}</w:p>"), &[])).await, wanted);
    }
}

#[actix::test]
async fn lists_have_the_numbers_that_word_shows() {
    let level = |depth, format, pattern| {
        format!(
            r#"<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{format}"/><w:lvlText w:val="{pattern}"/></w:lvl>"#
        )
    };
    let levels = level(0, "upperRoman", "%1.") + &level(1, "lowerLetter", "%2)");
    let numbering = format!(
        r#"<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>
        <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
        <w:num w:numId="2"><w:abstractNumId w:val="0"/>
          <w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride></w:num>"#
    );
    let place = |list, depth| {
        format!(r#"<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list}"/></w:numPr>"#)
    };
    let styles =
        format!(r#"<w:style w:styleId="Question"><w:pPr>{}</w:pPr></w:style>"#, place(1, 0));
    let styled = r#"<w:pStyle w:val="Question"/>"#.to_owned();
    let items =
        [place(1, 0), place(1, 1), place(1, 1), styled, place(1, 1), place(2, 0), place(2, 0)];
    let body =
        items.map(|it| format!("<w:p><w:pPr>{it}</w:pPr>{}</w:p>", run("", "Why?"))).concat();
    let file = word(&body, &[("numbering", &numbering), ("styles", &styles)]);
    assert_eq!(
        text_of(&*School::new().start().await, file).await,
        "I. Why?\n  a) Why?\n  b) Why?\nII. Why?\n  a) Why?\nIX. Why?\nX. Why?"
    );
}

#[actix::test]
async fn headers_are_kept_and_what_is_left_out_is_named() {
    let hidden = run("<w:vanish/>", "The answer");
    let symbol = r#"<w:sym w:font="Webdings" w:char="F021"/>"#;
    let body = format!("<w:p>{}{hidden}<w:r>{symbol}<w:object/></w:r></w:p>", run("", "Why? "));
    let file = word(&body, &[("header", &paragraph("Unit 4")), ("footer", &paragraph("1"))]);
    let read = upload(&*School::new().start().await, file).await.ok();
    assert_eq!(text(&read["text"]), "Unit 4\n\nWhy? \u{FFFD}");
    for (index, subject) in ["pictures", "hidden", "symbols"].into_iter().enumerate() {
        assert!(text(&read["warnings"][index]).contains(subject), "{read}");
    }
}
