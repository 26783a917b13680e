use super::FinalValue::{Another, Expected, Missing};
use super::*;

fn answer(expected: &str) -> ExpectedAnswer {
    ExpectedAnswer::new(expected, "What is it?", Locale::En)
}

#[test]
fn a_number_or_a_formula_is_found_in_any_notation() {
    for (expected, drafts) in [
        (
            "12",
            &["The answer is 12.", "It is **12**!", "Is it twelve?", "São doze.", "$12.00", "12cm"]
                [..],
        ),
        (
            "1/2",
            &[
                r"$\frac{1}{2}$",
                r"\(\dfrac12\)",
                "0.5",
                "0,5",
                ".5",
                "one half",
                "½",
                "50%",
                "um meio",
                "2/4",
            ],
        ),
        ("0.75", &["three quarters", "três quartos", r"$75\%$"]),
        ("1/3", &["about 0.333"]),
        ("1.5", &["1½", r"$1\frac{1}{2}$", "3/2"]),
        (
            "1260",
            &[
                "$1,260",
                "1.260",
                r"$1{,}260$",
                "one thousand two hundred and sixty",
                "mil duzentos e sessenta",
            ],
        ),
        ("300000000 m/s", &[r"$3 \times 10^{8}$", "3×10⁸", "three hundred million"]),
        ("-5", &["It is −5."]),
        ("12", &["It is a dozen", "The answer is _12_."]),
        ("1", &["The answer is: 1. Can you see why?"]),
        ("x = 4", &["So it is 4.", "You get four."]),
        ("2", &["The answer is 2", "12 / 6 = 2", "It is two.", "Could he roll a 2?"]),
        (
            "x >= 3",
            &[
                r"So $x \geq 3$, right?",
                "x ≥ 3",
                "3 <= x",
                r"\(x\ge3\)",
                "x is at least three",
                "(x - 3 >= 0)",
            ],
        ),
        ("2x + 1", &["Is it $1 + 2x$?", r"$2 \cdot x+1$", "2(x + 0.5)"]),
        ("y = x^2", &["x²", "$y = x^{2}$", "x*x"]),
        (r"\frac{a+b}{2}", &["Take (b + a)/2 then", r"$\frac{1}{2}(a+b)$"]),
        ("E = mc^2", &["$mc²$"]),
    ] {
        for draft in drafts {
            assert_eq!(answer(expected).presence_in(draft), Found, "{expected} in {draft}");
        }
    }
}

#[test]
fn the_same_digit_in_another_role_is_no_answer() {
    for (expected, drafts) in [
        (
            "2",
            &[
                "1. Draw it.\n2. Count.",
                "Try: 1) draw, 2) count",
                "$4^2$",
                "4²",
                "$x^{2}$",
                "H₂O",
                "CO2",
                "step 2",
                "the 2nd",
                "1/2",
                "2.5",
                "12",
            ][..],
        ),
        ("1", &["Which one is it? It is one of them.", "É um bom começo."]),
        ("42", &["In 1942, or 4.42?", "4²"]),
        ("-5", &["Your 5 apples, or 4-5?"]),
        ("1/3", &["0.3"]),
        ("5", &["two and three"]),
    ] {
        for draft in drafts {
            assert_eq!(answer(expected).presence_in(draft), Absent, "{expected} in {draft}");
        }
    }
}

#[test]
fn where_code_cannot_tell_it_says_so() {
    for (expected, draft) in [
        ("2", "What if you divide by 2?"),
        ("2", "Compare the two totals."),
        ("6", "What is 12/2?"),
        ("0.5 m", "It is 50 cm"),
        ("x >= 3", "What if x > 3, or x <= 3?"),
        ("2x + 1", "You wrote 2x + 10."),
        ("The tilt of the axis", "Does the Earth lean?"),
        ("x-ray", "Which rays?"),
    ] {
        assert_eq!(answer(expected).presence_in(draft), Unsure, "{expected} in {draft}");
    }
}

#[test]
fn a_question_states_its_answer_only_where_it_offers_it() {
    for (question, expected, is_stated) in [
        ("Which is larger, 1/2 or 1/3?", "1/2", true),
        ("Why is 3 × 4 = 12?", "12", true),
        ("Distance or axial tilt?", "Axial tilt", true),
        ("Show that x ≥ 3.", "x >= 3", true),
        ("He has 2 bags and 4 apples. How many are in each?", "2", false),
        ("Simplify 2/4.", "1/2", false),
        ("Solve 2x + 4 = 12. Show your working.", "4", false),
        ("Work out the median of 3, 7, 9", "7", false),
        ("Factorise x² - 1.", "(x-1)(x+1)", false),
    ] {
        assert_eq!(
            ExpectedAnswer::new(expected, question, Locale::En).is_in_question,
            is_stated,
            "{question}"
        );
    }
    for (question, expected, quoted, leaked) in [
        ("Simplify 2/4.", "1/2", "Look at 2/4 again.", "Try 1/2."),
        ("Factorise x² - 1.", "(x-1)(x+1)", "Look at $x^2 - 1$ again.", "Try (x+1)(x-1)."),
        (
            "He has 2 bags and 4 apples. How many are in each?",
            "2",
            "Look at the 2 bags.",
            "4 / 2 = 2",
        ),
    ] {
        let answer = ExpectedAnswer::new(expected, question, Locale::En);
        assert!(
            answer.presence_in(quoted) != Found && answer.presence_in(leaked) == Found,
            "{question}"
        );
    }
}

#[test]
fn a_students_final_value_is_their_last_result() {
    for (expected, message, value) in [
        ("12", "3 × 4 = 12, then 12 + 5 = 17, so 17", Some(Another)),
        ("12", "12", Some(Expected)),
        ("12", "twelve apples in 3 bags", Some(Expected)),
        ("12", "I got 12, not 17", Some(Expected)),
        ("12", "12 + 5", Some(Another)),
        ("12", "12, no wait, 17", Some(Another)),
        ("12", "10 or 11 or 12", Some(Another)),
        ("12", "12, that is 3 groups of 4", Some(Expected)),
        ("12", "The answer is 12. There are 3 rows of 4.", Some(Expected)),
        ("2x + 1", "2x+1, no wait, it's 3x", Some(Another)),
        ("4", "x = 4 because 2 * 4 = 8", Some(Expected)),
        ("1/2", "é 0,5", Some(Expected)),
        ("12", "I multiplied them", Some(Missing)),
        ("2x + 1", "1+2x i think", Some(Expected)),
        ("2x + 1", "2x - 1", Some(Another)),
        ("2x + 1", "double it and add on", None),
        ("The tilt", "23", None),
    ] {
        assert_eq!(answer(expected).final_value_in(message), value, "{expected} in {message}");
    }
}

#[test]
fn a_sentence_is_written_once_most_of_its_key_words_are_and_a_note_may_add_none() {
    let answer = ExpectedAnswer::new(
        "Ice is less dense than liquid water",
        "Why does ice float on water?",
        Locale::En,
    );
    assert!(answer.is_written_in(&["It has less density", "than the water does"]));
    assert!(!answer.is_written_in(&["It is cold"]));
    assert!(answer.is_hinted_by("Compare their densities", &["It is cold"]));
    assert!(!answer.is_hinted_by("Whether cold things float", &["It is cold"]));
}

#[test]
fn a_formula_of_any_depth_is_read_or_passed_over() {
    let deep = format!("{}x{}", "(".repeat(5000), ")".repeat(5000));
    assert_eq!(answer("x + 1").presence_in(&deep), Unsure);
    assert_eq!(answer("7").presence_in(&"million ".repeat(50)), Absent);
}
