//! What the student types: with line editing on a terminal, and line by line from a pipe.

use std::io::{BufRead, IsTerminal, stdin, stdout};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::cli::output::{print, wrapped};
use crate::domain::text::decode_unicode;
use crate::domain::{Error, Result, phrase};

/// What a line asks for.
pub(super) enum TypedLine {
    Blank,
    Message(String),
    Quit,
    End,
    /// A mistyped command must not become a message, which nobody can take back.
    Unknown,
}

pub(super) struct Keyboard(Option<DefaultEditor>);

impl Keyboard {
    pub(super) fn new() -> Self {
        let has_person = stdin().is_terminal() && stdout().is_terminal();
        Self(has_person.then(DefaultEditor::new).and_then(Result::ok))
    }

    pub(super) fn has_person(&self) -> bool {
        self.0.is_some()
    }

    pub(super) fn input(&mut self, prompt: &str) -> Result<TypedLine> {
        let Some(line) = self.read(prompt)? else { return Ok(TypedLine::Quit) };
        let Some(word) = line.split_whitespace().next() else { return Ok(TypedLine::Blank) };
        Ok(match word.strip_prefix('/') {
            Some("quit" | "exit" | "sair") => TypedLine::Quit,
            Some("end" | "fim") => TypedLine::End,
            Some(name) if name.chars().all(|c| c.is_ascii_alphabetic() || c == '?') => {
                TypedLine::Unknown
            }
            _ => TypedLine::Message(line),
        })
    }

    /// Resolves at a person's Ctrl-C. A pipe's reader is ended by the signal, as any program is.
    pub(super) async fn interrupted(&self) {
        if !self.has_person() || tokio::signal::ctrl_c().await.is_err() {
            std::future::pending().await
        }
    }

    /// `None` at the input's end, or at Ctrl-C. It blocks, while the actors run on their own threads.
    pub(super) fn read(&mut self, prompt: &str) -> Result<Option<String>> {
        let unreadable = |cause: &dyn ToString| {
            Error::invalid(phrase!("file-unreadable", file = "stdin", cause = cause.to_string()))
        };
        let Some(editor) = &mut self.0 else {
            let Some(line) = stdin().lock().split(b'\n').next() else { return Ok(None) };
            let line = line.map_err(|cause| unreadable(&cause))?;
            let line = decode_unicode(line.strip_suffix(b"\r").unwrap_or(&line));
            let line =
                line.ok_or_else(|| Error::invalid(phrase!("not-unicode", field = "stdin")))?;
            print(wrapped(&line, prompt));
            return Ok(Some(line.into()));
        };
        discard_typed_ahead();
        match editor.readline(prompt) {
            Ok(line) => {
                let _ = editor.add_history_entry(&line);
                Ok(Some(line))
            }
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            Err(cause) => Err(unreadable(&cause)),
        }
    }
}

/// An impatient "hello?" during the wait must not use up a turn.
fn discard_typed_ahead() {
    #[cfg(unix)]
    let _ = rustix::termios::tcflush(stdin(), rustix::termios::QueueSelector::IFlush);
}
