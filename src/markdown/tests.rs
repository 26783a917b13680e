use proptest::prelude::*;

use super::*;

fn page(text: &str, markup: Markup) -> String {
    to_html(text, markup, OutputFormat::Page)
}

fn note(text: &str, markup: Markup) -> String {
    let html = to_html(text, markup, OutputFormat::MoodleNote);
    guard_braces(html.clone(), || html.contains(r"\("))
}

/// What a reader sees.
fn shown(html: &str) -> String {
    let text = crate::domain::text::pattern("<[^>]*>")
        .replace_all(&html.replace("<br>", "\n"), "")
        .into_owned();
    let entities =
        [("&lt;", "<"), ("&gt;", ">"), ("&nbsp;", " "), ("&amp;", "&"), ("\u{2060}", "")];
    entities.iter().fold(text, |text, (entity, c)| text.replace(entity, c))
}

#[test]
fn a_formula_in_any_of_its_notations_is_mathml_in_a_page_and_tex_in_a_note() {
    for (source, element, tex) in [
        ("$x^2$", "<msup>", r"\(x^2\)"),
        (r"\(\frac{1}{2}\)", "<mfrac>", r"\(\frac{1}{2}\)"),
        (r"$$\sum_{i=1}^n i$$", "<munderover>", r"\(\displaystyle \sum_{i=1}^n i\)"),
        (r"\[a \geq b\]", "≥", r"\(\displaystyle a \geq b\)"),
        (r"$ \sqrt{2} $", "<msqrt>", r"\( \sqrt{2} \)"),
        (r"$\sqrt[n+1]{x}$", "<mn>1</mn></mrow></mroot>", r"\(\sqrt[{n+1}]{x}\)"),
        (
            "\\[\n\\begin{cases}a\\\\[2pt]b\\end{cases}\n\\]",
            "<mi>b</mi>",
            r"a\\[2pt]b\end{cases} \)",
        ),
        ("$n$th", "<mi>n</mi>", r"\(n\)"),
        ("$x<y$", "&lt;", r"\(x&lt;y\)"),
        ("$a*b*c_1 + d_2$", "<msub>", r"\(a*b*c_1 + d_2\)"),
        (r"$50% \text{ of 5\%}$", "of 5%</mtext>", r"\(50\% \text{ of 5\%}\)"),
        (r"$\boxed{4}\ \mathrm{m}$", "<mtext>&nbsp;</mtext>", r"\({4}\ \mathrm{m}\)"),
        (r"$\left\{ x \right.$", "{", r"\(\left\lbrace  x \right.\)"),
        ("\\begin{cases}a\\\\\n- b\\end{cases}", "<mtable", r"\begin{cases}a\\ - b\end{cases}\)"),
    ] {
        for markup in [Markup::Typed, Markup::Reply] {
            let text = format!("So {source}.");
            let (page, note) = (page(&text, markup), note(&text, markup));
            assert!(page.contains(element) && !shown(&page).contains(['$', '\\']), "{page}");
            assert!(note.contains(tex), "{note}");
        }
    }
}

#[test]
fn money_and_what_does_not_parse_stay_text_whoever_wrote_them() {
    for text in [
        "It costs $5 and $10",
        "R$ 3,50",
        "R$3,50 ou R$ 4, US$5 or 6$",
        r"\(\frac{1}\) and $$x^$$",
        r"$\href{https://example.invalid}{a}$",
        r"\(\text{$\href{a}{b}$}\)",
        r"$\sideset{\href{a}{b}}{}\sum$ and $a\hspace{1em \bbox{b}}c$",
        r"$\operatorname{<b>}$",
        r"$\def\a{xx}\a\a$",
        "2*3*4 and x**2 + y**2 and (a)*(b)*(c)",
        "a_1 + b_1",
        "<b>x</b> and x<y",
        "[1]: Smith",
        "\u{E000}0\u{E001} $x^$",
    ] {
        for markup in [Markup::Typed, Markup::Reply, Markup::Document] {
            assert_eq!(shown(&page(text, markup)).trim_end(), text);
            let note = note(text, markup);
            assert_eq!(shown(&note).trim_end(), text);
            assert!(!note.contains(r"\(") && !note.contains("$$"), "{note}");
        }
    }
}

#[test]
fn of_typed_text_only_formulas_and_fenced_code_are_markup() {
    let text = "# 3\n    indented **so**\n- 5 + 3\n`a` | b\n> 4\n\n1) &amp; \\*\n```my answer is 5";
    assert_eq!(shown(&page(text, Markup::Typed)), text);
    let html = page("See:\n```py\n# $x$ <b>\n  y\n```\nSo.", Markup::Typed);
    assert!(html.contains("<code># $x$ &lt;b&gt;\n  y\n</code></pre>"), "{html}");
}

#[test]
fn stray_marks_take_no_words_with_them() {
    for text in ["It is $$ so\n\nand $$ so", "```42\nso\n```", "~~~42\nso", "[42`]:`"] {
        for markup in [Markup::Typed, Markup::Reply] {
            let html = page(text, markup);
            assert!(
                !html.contains("<math") && html.contains("42") == text.contains("42"),
                "{html}"
            );
        }
    }
}

#[test]
fn a_short_text_makes_no_huge_page() {
    let array = |rules: usize| {
        format!(r"$\begin{{array}}{{{}c}}{}\end{{array}}$ ", "|".repeat(rules), r"\cr".repeat(190))
    };
    assert!(!page(&array(3000), Markup::Typed).contains("<math"));
    assert!(page(&array(39).repeat(100), Markup::Typed).len() < 2 << 20);
}

#[test]
fn a_reply_has_tables_lists_bold_text_and_code() {
    let text = "# Try\n**This**\nnow\n\n3. one\n4. two\n\n| a | b |\n|--:|---|\n| $|x|$ | 2 | extra |\n\n```py\n# a comment $x$\n```\n`$y$`";
    let html = page(text, Markup::Reply);
    for part in [
        "<p><strong>Try</strong></p>",
        "<strong>This</strong><br>now",
        r#"<ol start="3">"#,
        "<td><math",
        "<td>extra</td>",
        "<code># a comment $x$\n</code>",
        "<code>$y$</code>",
    ] {
        assert!(html.contains(part), "{part} in {html}");
    }
    assert!(page(text, Markup::Document).starts_with("<h4>Try</h4>"));
}

#[test]
fn nothing_runs_or_is_fetched_and_only_a_doi_is_a_link() {
    let text = "<script>a()</script>\n\nx <img src=x onerror=b()> ![c](https://example.invalid/a.png) [d](javascript:e()) <https://example.invalid>";
    for html in [page(text, Markup::Reply), note(text, Markup::Reply)] {
        assert!(!["<script", "<img", "<a"].iter().any(|tag| html.contains(tag)), "{html}");
        assert!(
            shown(&html).contains("c (https://example.invalid/a.png) d (javascript:e())"),
            "{html}"
        );
    }
    let html = page("See https://doi.org/10.1/a_b.", Markup::Document);
    assert!(html.contains(r#"<a href="https://doi.org/10.1/a_b" "#), "{html}");
}

#[test]
fn a_brace_that_moodle_would_pair_across_tags_is_widened_only_beside_a_formula() {
    assert_eq!(shown(&note("{a} {b\nc} $x$", Markup::Typed)), "{a} ｛b\nc} \\(x\\)");
    assert_eq!(shown(&note("{b\nc}", Markup::Typed)), "{b\nc}");
}

#[test]
fn the_deepest_formula_and_the_deepest_text_are_rendered_or_stay_text() {
    let chain = |links| page(&format!("${} x$", r"\sqrt".repeat(links)), Markup::Typed);
    assert!(chain(200).contains("<msqrt>") && !chain(201).contains("<math"));
    let groups =
        |depth| page(&format!("${}x{}$", "{".repeat(depth), "}".repeat(depth)), Markup::Typed);
    assert!(groups(32).contains("<math") && !groups(33).contains("<math"));
    assert!(!page(&">".repeat(40), Markup::Reply).contains("<blockquote"));
    for nest in [">", "- ", "*a ", "![", "$x$ ", r"\( `a` ", r"\\[1`a` ", r"\b\begin{`a` "] {
        assert!(shown(&page(&(nest.repeat(5000) + "end"), Markup::Reply)).contains("end"));
    }
}

#[test]
fn a_comment_in_code_begins_no_section() {
    let code = "```\n# no\n```";
    assert_eq!(
        sections(&format!("# One\n\n{code}\n## Two $x$\nb\n")),
        [(Some("One"), code), (Some("Two $x$"), "b")]
    );
}

proptest! {
    /// A reply is rendered at each length while it streams.
    #[test]
    fn no_text_brings_a_foreign_tag_or_loses_a_word(
        parts in prop::collection::vec(prop::sample::select(vec![
            "$", "$$", r"\(", r"\)", r"\frac", "{", "}", "*", "`", "\n", "|", "[", "](", ")", "]:", "<img ", ">", "#", " ", "%", "é",
        ]), 0..24),
    ) {
        let text = parts.concat();
        for markup in [Markup::Typed, Markup::Reply] {
            let html = page(&text, markup);
            prop_assert!(!html.contains("<img"));
            prop_assert_eq!(shown(&html).matches('é').count(), text.matches('é').count(), "{}", html);
        }
    }
}
