//! One heavy user is nobody else's problem.

mod chapter_texts;
