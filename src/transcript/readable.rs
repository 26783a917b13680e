//! What a transcript says, in the reader's language and time zone, before it has a format.

use chrono_tz::Tz;

use super::document::ReadableArtifact;
use crate::domain::{
    ExportPayload, Locale, Mode, Phrase, Role, StudentMessage, StudentPayload, Time, phrase,
};

pub(crate) struct ReadableTranscript {
    pub(super) locale: Locale,
    pub(super) title: String,
    pub(super) facts: Vec<LabelledValue>,
    pub(super) question: Option<LabelledValue>,
    pub(super) findings: Option<AnalystSummary>,
    /// The latest artifacts.
    pub(super) documents: Vec<ReadableArtifact>,
    pub(super) turns: Vec<ReadableTurn>,
    pub(super) footer: String,
}

pub(super) struct LabelledValue {
    pub label: String,
    pub value: String,
}

pub(super) struct AnalystSummary {
    pub heading: String,
    pub facts: Vec<LabelledValue>,
    pub caveat: String,
    pub has_flags: bool,
}

pub(super) struct ReadableTurn {
    pub heading: String,
    pub student: ReadableMessage,
    pub tutor: ReadableMessage,
}

pub(super) struct ReadableMessage {
    pub speaker: String,
    /// When it was said, or that nothing was.
    pub aside: String,
    pub text: Option<String>,
    pub finding: Option<String>,
    pub is_flagged: bool,
}

/// The lines of a text that may come from a user. A control character stands as U+FFFD.
pub(super) fn lines(text: &str) -> Vec<String> {
    let is_hidden = |c: char| c.is_control() && c != '\t';
    text.replace("\r\n", "\n")
        .split(['\n', '\r'])
        .map(|line| line.replace(is_hidden, "\u{FFFD}"))
        .collect()
}

impl ReadableTranscript {
    /// Without the analyst's findings.
    pub(crate) fn for_student(mut payload: StudentPayload, locale: Locale, zone: Tz) -> Self {
        let reader = Localizer { locale, zone, mode: payload.mode };
        let student = &payload.student;
        let name = student.name.as_ref().unwrap_or(&student.id);
        let title = match payload.mode {
            Mode::Socratic => phrase!("transcript-title-socratic", student = name),
            Mode::Research => phrase!("transcript-title-research", student = name),
        };
        let question = payload.question.as_ref().and_then(|q| q.text.as_ref());
        let started_at = payload.session_info.started_at;
        let turns = std::mem::take(&mut payload.conversation).into_iter().map(|turn| {
            let [student, tutor] = [turn.student_message, turn.tutor_response]
                .map(|said| said.map(|said| (said.content, said.timestamp)));
            ReadableTurn {
                heading: locale.say(&phrase!("transcript-turn", turn = turn.turn)),
                student: reader.speech(Role::Student, student, started_at),
                tutor: reader.speech(Role::Tutor, tutor, started_at),
            }
        });
        Self {
            locale,
            title: locale.say(&title),
            facts: reader.facts(&payload),
            question: question.map(|text| reader.fact(phrase!("transcript-question"), text)),
            findings: None,
            documents: payload
                .artifacts
                .iter()
                .flatten()
                .map(|it| ReadableArtifact::new(it, locale))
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
        let reader = Localizer { locale, zone, mode: payload.mode };
        let mut readable = Self::for_student(payload.into(), locale, zone);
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
struct Localizer {
    locale: Locale,
    zone: Tz,
    mode: Mode,
}

impl Localizer {
    fn fact(self, label: Phrase, value: impl Into<String>) -> LabelledValue {
        LabelledValue { label: self.locale.say(&label), value: value.into() }
    }

    fn facts(self, payload: &StudentPayload) -> Vec<LabelledValue> {
        let (info, metrics) = (&payload.session_info, &payload.metrics);
        let chapter = payload.chapter.as_ref().and_then(|c| c.title.as_ref().or(c.id.as_ref()));
        let duration = info.duration_seconds.map(duration);
        let duration =
            duration.unwrap_or_else(|| self.locale.say(&phrase!("transcript-not-ended")));
        let (student, tutor) = (metrics.total_words_student, metrics.total_words_tutor);
        let words = phrase!(
            "transcript-word-counts",
            student = student,
            tutor = tutor,
            speaker = self.locale.say(&self.mode.speaker()).to_lowercase()
        );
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

    fn speech(self, role: Role, said: Option<(String, Time)>, started_at: Time) -> ReadableMessage {
        let day = |time: Time| time.with_timezone(&self.zone).date_naive();
        let aside = match said {
            None => self.locale.say(&phrase!("transcript-no-message")),
            Some((_, at)) if day(at) != day(started_at) => self.date_and_time(at),
            Some((_, at)) => at.with_timezone(&self.zone).format("%H:%M:%S").to_string(),
        };
        ReadableMessage {
            speaker: self.locale.say(&match role {
                Role::Student => phrase!("transcript-student"),
                Role::Tutor => self.mode.speaker(),
            }),
            aside,
            text: said.map(|(content, _)| content),
            finding: None,
            is_flagged: false,
        }
    }

    fn finding(self, message: &StudentMessage) -> Option<String> {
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
        (!parts.is_empty()).then(|| self.locale.say(&finding))
    }

    fn findings(self, payload: &ExportPayload) -> AnalystSummary {
        let metrics = &payload.metrics;
        let has_flags = !metrics.flags_triggered.is_empty();
        let flags = match has_flags {
            true => metrics.flags_triggered.join(", "),
            false => self.locale.say(&phrase!("transcript-no-flags")),
        };
        let mean = metrics.avg_ai_probability.map(percent);
        let mean = mean.map(|mean| self.fact(phrase!("transcript-mean-probability"), mean));
        AnalystSummary {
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
