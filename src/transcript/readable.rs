//! What a transcript says, in the reader's language and time zone, before it has a format.

use chrono_tz::Tz;

use super::document::Document;
use crate::domain::{
    ExportPayload, Locale, Mode, Phrase, Role, StudentMessage, StudentPayload, Time, phrase,
};

pub(crate) struct ReadableTranscript {
    pub(super) locale: Locale,
    pub(super) title: Text,
    pub(super) facts: Vec<Fact>,
    pub(super) question: Option<Fact>,
    pub(super) findings: Option<Findings>,
    /// The latest artifacts.
    pub(super) documents: Vec<Document>,
    pub(super) turns: Vec<Turn>,
    pub(super) footer: String,
}

pub(super) struct Fact {
    pub label: String,
    pub value: Text,
}

pub(super) struct Findings {
    pub heading: String,
    pub facts: Vec<Fact>,
    pub caveat: String,
    pub has_flags: bool,
}

pub(super) struct Turn {
    pub heading: String,
    pub student: Speech,
    pub tutor: Speech,
}

pub(super) struct Speech {
    pub speaker: String,
    /// When it was said, or that nothing was.
    pub aside: String,
    pub text: Option<Text>,
    pub finding: Option<Text>,
    pub is_flagged: bool,
}

/// Text that may come from a user, as lines. Moodle refuses NUL, and no format shows a control
/// character, so each stands as U+FFFD.
pub(super) struct Text(pub Vec<String>);

impl<T: AsRef<str>> From<T> for Text {
    fn from(text: T) -> Self {
        let visible = |c: char| if c.is_control() && c != '\t' { '\u{FFFD}' } else { c };
        let text = text.as_ref().replace("\r\n", "\n");
        let lines = text.split(['\n', '\r']);
        Self(lines.map(|line| line.chars().map(visible).collect()).collect())
    }
}

impl ReadableTranscript {
    /// Without the analyst's findings.
    pub(crate) fn for_student(payload: &StudentPayload, locale: Locale, zone: Tz) -> Self {
        let reader = Reader { locale, zone };
        let student = &payload.student;
        let name = student.name.as_ref().unwrap_or(&student.id);
        let title = match payload.mode {
            Mode::Socratic => phrase!("transcript-title-socratic", student = name),
            Mode::Research => phrase!("transcript-title-research", student = name),
        };
        let question = payload.question.as_ref().and_then(|q| q.text.as_ref());
        let started_at = payload.session_info.started_at;
        let turns = payload.conversation.iter().map(|turn| {
            let [student, tutor] = [&turn.student_message, &turn.tutor_response]
                .map(|said| said.as_ref().map(|said| (said.content.as_str(), said.timestamp)));
            Turn {
                heading: locale.say(&phrase!("transcript-turn", turn = turn.turn)),
                student: reader.speech(Role::Student, student, started_at),
                tutor: reader.speech(Role::Tutor, tutor, started_at),
            }
        });
        Self {
            locale,
            title: locale.say(&title).into(),
            facts: reader.facts(payload),
            question: question.map(|text| reader.fact(phrase!("transcript-question"), text)),
            findings: None,
            documents: payload
                .artifacts
                .iter()
                .flatten()
                .map(|it| Document::new(it, locale))
                .collect(),
            turns: turns.collect(),
            footer: locale.say(&phrase!(
                "transcript-footer",
                session = payload.session_id,
                zone = zone
            )),
        }
    }

    pub(crate) fn for_teacher(payload: &ExportPayload, locale: Locale, zone: Tz) -> Self {
        let reader = Reader { locale, zone };
        let mut readable = Self::for_student(&payload.into(), locale, zone);
        for (shown, turn) in readable.turns.iter_mut().zip(&payload.conversation) {
            if let Some(message) = &turn.student_message {
                shown.student.finding = reader.finding(message);
                shown.student.is_flagged = !message.flags.is_empty();
            }
        }
        let has_findings = readable.turns.iter().any(|turn| turn.student.finding.is_some());
        readable.findings = has_findings.then(|| reader.findings(payload));
        readable
    }
}

#[derive(Clone, Copy)]
struct Reader {
    locale: Locale,
    zone: Tz,
}

impl Reader {
    fn fact(self, label: Phrase, value: impl Into<Text>) -> Fact {
        Fact { label: self.locale.say(&label), value: value.into() }
    }

    fn facts(self, payload: &StudentPayload) -> Vec<Fact> {
        let (info, metrics) = (&payload.session_info, &payload.metrics);
        let chapter = payload.chapter.as_ref().and_then(|c| c.title.as_ref().or(c.id.as_ref()));
        let duration = info.duration_seconds.map(duration);
        let duration =
            duration.unwrap_or_else(|| self.locale.say(&phrase!("transcript-not-ended")));
        let (student, tutor) = (metrics.total_words_student, metrics.total_words_tutor);
        let words = phrase!("transcript-word-counts", student = student, tutor = tutor);
        let pace = metrics.avg_response_time_seconds.map(|s| self::duration(s.round() as u64));
        let facts = [
            chapter.map(|chapter| self.fact(phrase!("transcript-chapter"), chapter)),
            Some(self.fact(phrase!("transcript-started"), self.date_and_time(info.started_at))),
            Some(self.fact(phrase!("transcript-duration"), duration)),
            Some(self.fact(phrase!("transcript-words"), self.locale.say(&words))),
            pace.map(|pace| self.fact(phrase!("transcript-response-time"), pace)),
        ];
        facts.into_iter().flatten().collect()
    }

    fn speech(self, role: Role, said: Option<(&str, Time)>, started_at: Time) -> Speech {
        let day = |time: Time| time.with_timezone(&self.zone).date_naive();
        let aside = match said {
            None => self.locale.say(&phrase!("transcript-no-message")),
            Some((_, at)) if day(at) != day(started_at) => self.date_and_time(at),
            Some((_, at)) => at.with_timezone(&self.zone).format("%H:%M:%S").to_string(),
        };
        Speech {
            speaker: self.locale.say(&match role {
                Role::Student => phrase!("transcript-student"),
                Role::Tutor => phrase!("transcript-tutor"),
            }),
            aside,
            text: said.map(|(content, _)| content.into()),
            finding: None,
            is_flagged: false,
        }
    }

    fn finding(self, message: &StudentMessage) -> Option<Text> {
        let flags = Some(&message.flags).filter(|flags| !flags.is_empty());
        let parts = [
            message.ai_probability.map(|p| phrase!("transcript-probability", percent = percent(p))),
            message.ai_verdict.as_ref().map(|text| phrase!("transcript-verdict", verdict = text)),
            message
                .ai_confidence
                .as_ref()
                .map(|text| phrase!("transcript-confidence", confidence = text)),
            flags.map(|flags| phrase!("transcript-flagged", flags = flags.join(", "))),
        ];
        let parts: Vec<_> = parts.iter().flatten().map(|part| self.locale.say(part)).collect();
        let finding = phrase!("transcript-finding", finding = parts.join(" · "));
        (!parts.is_empty()).then(|| self.locale.say(&finding).into())
    }

    fn findings(self, payload: &ExportPayload) -> Findings {
        let metrics = &payload.metrics;
        let has_flags = !metrics.flags_triggered.is_empty();
        let flags = match has_flags {
            true => metrics.flags_triggered.join(", "),
            false => self.locale.say(&phrase!("transcript-no-flags")),
        };
        let mean = metrics.avg_ai_probability.map(percent);
        let mean = mean.map(|mean| self.fact(phrase!("transcript-mean-probability"), mean));
        Findings {
            heading: self.locale.say(&phrase!("transcript-findings")),
            facts: mean
                .into_iter()
                .chain([self.fact(phrase!("transcript-flags"), flags)])
                .collect(),
            caveat: self.locale.say(&phrase!("transcript-caveat")),
            has_flags,
        }
    }

    fn date_and_time(self, time: Time) -> String {
        let format = match self.locale {
            Locale::En => "%-d %b %Y, %H:%M:%S",
            Locale::PtBr => "%d/%m/%Y, %H:%M:%S",
        };
        time.with_timezone(&self.zone).format(format).to_string()
    }
}

fn percent(probability: f64) -> String {
    format!("{:.0}%", (probability * 100.0).round())
}

/// The two largest units, whose symbols are the same in both languages.
fn duration(seconds: u64) -> String {
    let (minutes, hours, days) = (seconds / 60, seconds / 3600, seconds / 86_400);
    match (days, hours, minutes) {
        (1.., _, _) => format!("{days} d {} h", hours % 24),
        (_, 1.., _) => format!("{hours} h {} min", minutes % 60),
        (_, _, 1..) => format!("{minutes} min {} s", seconds % 60),
        _ => format!("{seconds} s"),
    }
}
