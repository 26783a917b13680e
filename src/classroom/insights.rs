//! What a class thinks. Code works out every figure from the stored diagnoses.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::Classroom;
use super::misconceptions::{self, Misconception, Quotes};
use super::students::FirstAndLast;
use crate::domain::classroom::{Outcome, Teacher};
use crate::domain::text::excerpt;
use crate::domain::{
    ActivityId, Artifact, Mode, Named, Result, SessionId, SessionStatus, Student, Understanding,
    groups_by_size,
};
use crate::persistence::SlowRead;
use crate::persistence::classroom::answers;
use crate::persistence::classroom::roster::RosterEntry;
use crate::persistence::research::{self, ResearchWork};

/// In characters: how much of a message is shown, and how much is searched for a diagnosis's quote.
const LONGEST_ANSWER: usize = 499;
const SEARCHED: u16 = 4000;

/// Research sessions whose documents are in memory at once.
const CHUNK: usize = 50;

/// Each student counts once, by their latest attempt that has a message.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Insights {
    mode: Mode,
    /// How many students have written nothing.
    not_started: usize,
    /// How many have written, and have no trusted diagnosis.
    undiagnosed: usize,
    /// Where the others began, and where they ended.
    journeys: Vec<Journey>,
    /// The commonest first.
    misconceptions: Vec<Misconception>,
    /// A model is still merging differently worded misconceptions.
    is_grouping: bool,
    /// All who have written.
    students: Vec<StudentInsight>,
}

#[derive(Debug, Serialize, ToSchema)]
struct Journey {
    first: Understanding,
    last: Understanding,
    session_ids: Vec<SessionId>,
}

#[derive(Debug, Serialize, ToSchema)]
struct StudentInsight {
    student: Student,
    session_id: SessionId,
    status: SessionStatus,
    outcome: Outcome,
    understanding: FirstAndLast,
    /// A message that raised a concern is neither of these.
    first_answer: Option<Answer>,
    /// Null where there is only one.
    last_answer: Option<Answer>,
    /// Null unless it is a research session.
    research: Option<ResearchInsight>,
}

#[derive(Debug, Serialize, ToSchema)]
struct Answer {
    turn_number: u32,
    /// At most 500 characters.
    text: String,
}

#[derive(Debug, Default, Serialize, ToSchema)]
struct ResearchInsight {
    /// The research question, or the subject until there is one.
    question: Option<String>,
    documents: Vec<DocumentVersion>,
    /// Null while there is no article.
    article_lacks: Option<Vec<String>>,
}

#[derive(Debug, Serialize, ToSchema)]
struct DocumentVersion {
    kind: String,
    version: u32,
}

impl From<ResearchWork> for ResearchInsight {
    fn from(ResearchWork { subject, mut artifacts }: ResearchWork) -> Self {
        artifacts.retain(|it| !it.is_empty());
        let field = |kind, name| artifacts.iter().find(|it| it.kind == kind)?.content.get(name);
        let text = |value: &Value| value.as_str().map(String::from);
        Self {
            question: field(Artifact::QUESTION, "question").and_then(text).or(subject),
            article_lacks: field(Artifact::ARTICLE, "missing")
                .and_then(Value::as_array)
                .map(|gaps| gaps.iter().filter_map(text).collect()),
            documents: artifacts
                .into_iter()
                .map(|it| DocumentVersion { kind: it.kind, version: it.version })
                .collect(),
        }
    }
}

impl StudentInsight {
    fn new(
        entry: &RosterEntry,
        messages: &[(u32, String)],
        research: Option<ResearchInsight>,
    ) -> Self {
        let (state, progress) = (&entry.state, entry.progress());
        let answer =
            |(turn, text): &(u32, String)| Answer { turn_number: *turn, text: shown(text) };
        let mut messages = messages.iter();
        Self {
            student: entry.student.clone(),
            session_id: state.id,
            status: state.status,
            outcome: progress.outcome(state.student_messages, state.status.has_ended()),
            understanding: (&progress).into(),
            first_answer: messages.next().map(answer),
            last_answer: messages.next_back().map(answer),
            research: state.mode.has_specialists().then(|| research.unwrap_or_default()),
        }
    }
}

impl Classroom {
    pub(crate) async fn insights(
        &self,
        id: ActivityId,
        teacher: Option<Teacher>,
    ) -> Result<Insights> {
        let reader = teacher.as_ref().map(|teacher| teacher.person.id.clone());
        let class = self.class(id, teacher).await?;
        let members = self.members(&class).await?;
        let written = members
            .iter()
            .filter_map(|it| it.attempts.iter().rfind(|it| it.state.student_messages > 0));
        let attempts: Vec<_> = written.collect();
        let ids_of = |entries: &[&RosterEntry], is_research| -> Vec<_> {
            let states = entries.iter().map(|entry| &entry.state);
            states.filter(|it| it.mode.has_specialists() == is_research).map(|it| it.id).collect()
        };
        let mut research = self.research_insights(&ids_of(&attempts, true)).await?;
        let (mut students, mut quotes) = (Vec::new(), Quotes::default());
        // Only what is shown outlives its group's messages.
        for group in groups_by_size(attempts.iter().map(|it| (*it, it.state.message_bytes))) {
            let tutored = ids_of(&group, false);
            let read = move |db: &mut _| answers::beginnings(db, &tutored, SEARCHED);
            let mut messages = self.persistence.read_slowly(SlowRead::Report, read).await?;
            for entry in group {
                let own = messages.remove(&entry.state.id).unwrap_or_default();
                quotes.add(entry, &own, shown);
                students.push(StudentInsight::new(entry, &own, research.remove(&entry.state.id)));
            }
        }

        // Those of a borrowed plan stay hidden until a student is diagnosed with one.
        let plan = class
            .activity
            .saved
            .map(|it| it.authored.shown_to(reader.as_deref()))
            .unwrap_or_default();
        Ok(Insights {
            mode: plan.mode,
            not_started: members.len() - students.len(),
            undiagnosed: students.iter().filter(|it| it.outcome == Outcome::Undiagnosed).count(),
            journeys: journeys(&students),
            misconceptions: misconceptions::count(&attempts, &plan.misconceptions, quotes),
            is_grouping: self
                .group_if_needed(
                    (id, class.activity.link.course.id),
                    attempts.iter().copied(),
                    &plan.misconceptions,
                )
                .await?,
            students,
        })
    }

    async fn research_insights(
        &self,
        ids: &[SessionId],
    ) -> Result<HashMap<SessionId, ResearchInsight>> {
        let mut found = HashMap::new();
        for chunk in ids.chunks(CHUNK).map(<[_]>::to_vec) {
            let work = self
                .persistence
                .read_slowly(SlowRead::Report, move |db| research::work_of(db, &chunk))
                .await?;
            found.extend(work.into_iter().map(|(id, work)| (id, work.into())));
        }
        Ok(found)
    }
}

fn shown(text: &str) -> String {
    excerpt(text, LONGEST_ANSWER)
}

/// Those that somebody has made.
fn journeys(students: &[StudentInsight]) -> Vec<Journey> {
    let pairs = Understanding::ALL
        .iter()
        .flat_map(|first| Understanding::ALL.iter().map(|last| (*first, *last)));
    let journey = |(first, last)| {
        let made_it = |it: &&StudentInsight| {
            (it.understanding.first, it.understanding.last) == (Some(first), Some(last))
        };
        Journey {
            first,
            last,
            session_ids: students.iter().filter(made_it).map(|it| it.session_id).collect(),
        }
    };
    pairs.map(journey).filter(|journey| !journey.session_ids.is_empty()).collect()
}
