//! Reads an expected answer once for a whole class. Each turn asks for it three times.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::answer::ExpectedAnswer;
use crate::domain::Locale;

const MOST_KEPT: usize = 512;

/// In bytes, of an answer and its question together. Longer ones are read each time.
const LONGEST_KEPT: usize = 4 << 10;

type Answers = HashMap<(String, String, Locale), Rc<ExpectedAnswer>>;

thread_local!(static KEPT: RefCell<Answers> = RefCell::default());

pub(super) fn expected_answer(answer: &str, question: &str, locale: Locale) -> Rc<ExpectedAnswer> {
    let read = || Rc::new(ExpectedAnswer::new(answer, question, locale));
    if answer.len() + question.len() > LONGEST_KEPT {
        return read();
    }
    KEPT.with_borrow_mut(|kept| {
        if kept.len() > MOST_KEPT {
            kept.clear();
        }
        kept.entry((answer.into(), question.into(), locale)).or_insert_with(read).clone()
    })
}
