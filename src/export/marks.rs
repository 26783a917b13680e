//! Brings the gradebook up to date with a student's mark.
//!
//! An attempt reads the gradebook before it writes, so a mark for taking part replaces no teacher's
//! entry and is not repeated. It reads again afterwards, since Moodle answers 200 also to a score that it never shows.

use futures_util::future::select_ok;
use serde_json::{Value, json};

use crate::domain::classroom::{GradebookState, Mark, MarkSource, Score};
use crate::domain::{Addressee, Error, ErrorCode, ExportPayload, Failure, phrase};
use crate::lti::{self, Gradebook, NewScore, PlatformService, PlatformServices, ScoreReply};
use crate::moodle::WriteInDoubt;
use crate::persistence::Persistence;
use crate::persistence::access::platforms;
use crate::persistence::classroom::marks;

pub(super) struct MarkSender {
    persistence: Persistence,
    services: PlatformServices,
}

impl MarkSender {
    pub(super) fn new(persistence: Persistence) -> Self {
        Self { services: PlatformServices::new(persistence.clone()), persistence }
    }

    pub(super) fn recipient(payload: &ExportPayload) -> Addressee {
        Addressee::Score {
            site: payload.origin.as_ref().map(|origin| origin.issuer.clone()),
            user: payload.student.external_id.clone(),
            course_id: payload.chapter.as_ref().and_then(|chapter| chapter.course_id.clone()),
        }
    }

    /// Returns the receipt, which says whether the gradebook has an entry of its own in its place.
    pub(super) async fn deliver(
        &self,
        payload: &ExportPayload,
        doubt: &WriteInDoubt,
    ) -> Result<Value, Failure> {
        let (origin, session) = (payload.origin.clone(), payload.session_id);
        let origin = origin.ok_or_else(lti::no_column)?;
        let column = origin.line_item.clone().ok_or_else(lti::no_column)?;
        let gone = phrase!("score-no-platform", site = origin.issuer);
        let read = self.persistence.read(move |db| {
            let platform = platforms::find(db, &origin.issuer, &origin.client_id)?;
            Ok((platform, marks::of_session(db, session)?))
        });
        let (platform, mark) = read.await?;
        let platform = platform.ok_or(Failure::new(ErrorCode::MoodleInvalidPayload, gone))?;
        let (mut mark, user_id) = mark
            .zip(payload.student.external_id.as_deref())
            .ok_or_else(|| Error::internal("the mark or its user is missing"))?;

        // This row's own score may have landed after a later attempt's row had cleared the cell.
        if mark.score.is_none() && mark.session_id != session {
            mark.gradebook = GradebookState::Unconfirmed;
        }

        let gradebook = Gradebook { services: &self.services, platform: &platform };
        let look = async |judge: fn(&Mark, Score, &str) -> GradebookState| -> Result<_, Failure> {
            Ok(match gradebook.results(&column, Some(user_id)).await?.remove(user_id) {
                Some(entry) => judge(&mark, entry, &column),
                None => mark.when_absent(&column, true),
            })
        };
        let mut state = look(Mark::before_sending).await?;
        if state == GradebookState::Unconfirmed {
            let stamped = mark.clone();
            let timestamp = self.persistence.write(move |db| marks::next_timestamp(db, &stamped));
            // The rules see by the receipt's version that the newer one is still to be sent.
            let Some(timestamp) = timestamp.await? else { return Ok(receipt(&mark, &state)) };
            let comment = match mark.given_by {
                MarkSource::Participation => Some(payload.locale.say(&phrase!("score-comment"))),
                MarkSource::Teacher => mark.comment.clone(),
            };
            let new =
                NewScore { user_id, score: mark.score, comment: comment.as_deref(), timestamp };
            // With no reply it may yet land. An attempt to take it back must wait until it can see it.
            doubt.set(true);
            let reply = gradebook.post(&column, new).await?;
            doubt.set(false);
            state = look(if reply == ScoreReply::Taken {
                Mark::after_sending
            } else {
                Mark::before_sending
            })
            .await?;
            if state == GradebookState::Unconfirmed {
                state = explain_absence(&gradebook, &column, &mark, reply).await?;
            }
        }
        let receipt = receipt(&mark, &state);
        self.persistence.write(move |db| marks::set_state(db, &mark, &state)).await?;
        Ok(receipt)
    }

    /// Passes where any platform that is owed a mark answers, so that one which is down holds up
    /// no other.
    pub(super) async fn probe(&self) -> Result<(), Failure> {
        let owed = self.persistence.read(platforms::owed_a_score).await?;
        let ask =
            |platform| Box::pin(self.services.new_token(platform, PlatformService::Gradebook));
        if !owed.is_empty() {
            select_ok(owed.iter().map(ask)).await?;
        }
        Ok(())
    }
}

/// For a mark that was sent and is not there. It is no failure where the mark has been taken away:
/// its student has left, or, in a column that shows others, a teacher has blanked it.
async fn explain_absence(
    gradebook: &Gradebook<'_>,
    column: &str,
    mark: &Mark,
    reply: ScoreReply,
) -> Result<GradebookState, Failure> {
    let is_taken_away = mark.was_delivered
        && match reply {
            ScoreReply::NoStudent => true,
            ScoreReply::Taken => !gradebook.results(column, None).await?.is_empty(),
            ScoreReply::Outdated | ScoreReply::NotSaved => false,
        };
    match is_taken_away {
        true => Ok(GradebookState::Missing { line_item: column.into() }),
        false => Err(not_shown(reply)),
    }
}

fn receipt(mark: &Mark, state: &GradebookState) -> Value {
    let superseded = !matches!(state, GradebookState::Confirmed { .. });
    let score = mark.score.map(|score| lti::number(score.points));
    json!({ "score": score, "version": mark.version, "superseded": superseded })
}

/// All but the last are retried: the teacher may mend it at any time, and other platforms show a
/// score late.
fn not_shown(reply: ScoreReply) -> Failure {
    let (code, words) = match reply {
        ScoreReply::Taken => (ErrorCode::MoodleAuthError, phrase!("score-not-shown")),
        ScoreReply::NotSaved => (ErrorCode::MoodleAuthError, phrase!("score-locked")),
        ScoreReply::Outdated => (ErrorCode::MoodleUnavailable, phrase!("score-outdated")),
        ScoreReply::NoStudent => (ErrorCode::MoodleInvalidPayload, phrase!("score-not-a-student")),
    };
    Failure::new(code, words)
}
