//! What a chat prints. Whatever somebody said is indented, so it cannot pass for a heading.

use std::io::{Write, stdout};

use textwrap::core::display_width;

use crate::cli::output::{print, strong, visible, width, wrapped};
use crate::domain::{Artifact, Conflict, Locale, Phrase, Step, phrase};

const INDENT: &str = "  ";

#[derive(Clone, Copy)]
pub(super) struct Screen(pub Locale);

impl Screen {
    pub(super) fn say(self, words: &Phrase) -> String {
        self.0.say(words)
    }

    pub(super) fn heading(self, words: &Phrase) {
        print(format_args!("\n{}", strong(&self.say(words))));
    }

    pub(super) fn speech(self, speaker: &Phrase, text: &str) {
        self.heading(speaker);
        print(wrapped(text, INDENT));
    }

    pub(super) fn note(self, words: &Phrase) {
        print(format_args!("\n{}", wrapped(&self.say(words), "")));
    }

    pub(super) fn steps(self, backstage: &[Step]) {
        let step = |it: &Step| format!("{} {:.1} s", it.agent, it.duration_ms as f64 / 1000.0);
        let tokens: u64 = backstage
            .iter()
            .map(|it| it.input_tokens.saturating_add(it.output_tokens))
            .fold(0, u64::saturating_add);
        let steps = backstage.iter().map(step).collect::<Vec<_>>().join(" → ");
        self.note(&match tokens {
            0 => phrase!("chat-steps-uncounted", steps = steps),
            _ => phrase!("chat-steps", steps = steps, tokens = tokens),
        });
    }

    pub(super) fn artifact(self, artifact: &Artifact) {
        self.heading(&phrase!("chat-artifact", kind = artifact.kind, version = artifact.version));
        print(wrapped(artifact.markdown(), "      "));
    }

    pub(super) fn conflict(self, conflict: &Conflict) {
        self.heading(&phrase!("chat-conflict"));
        for (number, position) in (1..).zip(&conflict.positions) {
            print(wrapped(
                &format!("{number}. {} ({})", position.claim, position.argument),
                INDENT,
            ));
        }
    }
}

/// Prints a reply as it comes, broken between words.
#[derive(Default)]
pub(super) struct Typewriter {
    pub typed: String,
    column: usize,
}

impl Typewriter {
    pub(super) fn add(&mut self, text: &str) {
        let mut out = String::new();
        for piece in text.split_inclusive([' ', '\n']) {
            let word = visible(&piece.trim_end_matches(['\n', '\r']).replace('\t', "    "));
            if self.column > 0 && self.column + display_width(word.trim_end()) >= width() {
                (self.column, out) = (0, out + "\n");
            }
            if self.column == 0 && !word.is_empty() {
                (self.column, out) = (INDENT.len(), out + INDENT);
            }
            (self.column, out) = (self.column + display_width(&word), out + &word);
            if piece.ends_with('\n') {
                (self.column, out) = (0, out + "\n");
            }
        }
        self.typed.push_str(text);
        let _ = write!(stdout(), "{out}").and_then(|()| stdout().flush());
    }
}

/// Ends its line.
impl Drop for Typewriter {
    fn drop(&mut self) {
        if self.column > 0 {
            print("");
        }
    }
}
