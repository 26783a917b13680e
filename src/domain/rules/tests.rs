//! Plays random commands, with repeats and in any order, and checks the rules after each.

use std::cell::Cell;
use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::json;

use super::*;
use crate::domain::ExportStatus::{Cancelled, Dead, Delivered, Failed, Pending, Processing};
use crate::domain::SessionStatus::{Abandoned, Active, Completed, ExportFailed, Exported};
use crate::domain::{
    Addressee, Analysis, AttemptOutcome, ChangedBy, Chapter, Claim, ConfirmedDelivery, Destination,
    ErrorCode, Failure, FixedReply, Locale, Message, MessageSlot, Named, Question, Result, Role,
    SessionDetails, Student, TimelineEntry, TimelineEvent, TimelineItem, phrase,
};

const LEASE: Duration = Duration::from_secs(60);

#[derive(Debug, Clone)]
enum Step {
    Do(Action),
    /// Sends an earlier command again.
    Repeat(prop::sample::Index),
    Wait(Duration),
    /// What the claim's one SQL statement does.
    Claim(Destination),
    /// Reports on the latest claim, or on an earlier one. `None` expires its lease.
    Report {
        claims_ago: usize,
        outcome: Option<AttemptOutcome>,
    },
}

fn message() -> impl Strategy<Value = Action> {
    let analysis = prop_oneof![
        3 => Just(Analysis::default()),
        1 => (0.0..1.0).prop_map(|p| Analysis::default().ai_probability(p)),
        1 => Just(Analysis::default().flag("pasted")),
    ];
    let fields = (0..=4i64, select(Role::ALL), select(&["a", "a", "b"][..]), analysis);
    fields.prop_map(|(turn, role, content, analysis)| {
        Action::Save(Box::new(NewMessage {
            analysis,
            ..NewMessage::new(turn, role, content.into())
        }))
    })
}

/// The commands of a turn that the orchestrator holds.
fn turn() -> impl Strategy<Value = Action> {
    let said = |turn: u32, role| NewMessage::new(turn.into(), role, "a".into());
    let open = move |(turn, next_turn, analyst_time)| {
        let message = said(turn, Role::Student);
        Action::OpenTurn(Box::new(TurnOpening {
            message,
            next_turn,
            analyst_time,
            caring_reply: None,
        }))
    };
    let reply = |(turn, notice): (i64, Option<FixedReply>)| {
        let metadata = notice.map(|why| (FixedReply::KEY.into(), json!(why))).into_iter().collect();
        Action::Reply(Box::new(NewReply::new(turn, "a".into(), metadata)))
    };
    let failure = Failure::new(ErrorCode::Internal, phrase!("internal"));
    let findings = select(vec![Ok(Analysis::default().flag("pasted")), Err(failure)]);
    prop_oneof![
        (1..=4u32, prop::option::of(1..=4u32), prop::option::of(Just(LEASE))).prop_map(open),
        (1..=4i64, prop::option::of(select(FixedReply::ALL))).prop_map(reply),
        (1..=4u32, findings)
            .prop_map(|(turn, found)| Action::RecordFindings(turn, Box::new(found))),
    ]
}

fn outcome() -> impl Strategy<Value = AttemptOutcome> {
    let recipient = Addressee::Folder { folder: "f".into() };
    let failed = |(code, may_have_landed)| AttemptOutcome::Failed {
        failure: Failure::new(code, phrase!("internal")).may_have_landed(may_have_landed),
        recipient: None,
        payload: None,
    };
    let codes = select(&[ErrorCode::MoodleUnavailable, ErrorCode::MoodleInvalidPayload][..]);
    prop_oneof![
        2 => Just(AttemptOutcome::Delivered(ConfirmedDelivery { recipient, receipt: json!(1) })),
        3 => (codes, any::<bool>()).prop_map(failed),
        1 => any::<bool>().prop_map(|may_have_landed| AttemptOutcome::Interrupted { may_have_landed }),
    ]
}

fn step() -> impl Strategy<Value = Step> {
    let destination = || select(Destination::ALL);
    let correction = Correction { name: Some("n".into()), ..Correction::default() };
    let plain = [
        Action::Finalize,
        Action::Abandon,
        Action::Abandon,
        Action::ExportNow,
        Action::Retry(None),
    ];
    let replay = (prop::option::of(destination()), any::<bool>())
        .prop_map(|(destination, cancelled)| Action::Replay { destination, cancelled });
    let report = (select(&[0, 0, 1, 2][..]), prop::option::weighted(0.8, outcome()))
        .prop_map(|(claims_ago, outcome)| Step::Report { claims_ago, outcome });
    prop_oneof![
        10 => message().prop_map(Step::Do),
        6 => turn().prop_map(Step::Do),
        5 => select(plain.to_vec()).prop_map(Step::Do),
        1 => Just(Step::Do(Action::Correct(Box::new(correction)))),
        2 => replay.prop_map(Step::Do),
        1 => destination().prop_map(|only| Step::Do(Action::Backfill(only))),
        1 => prop::option::of(destination()).prop_map(|only| Step::Do(Action::Cancel(only))),
        4 => any::<prop::sample::Index>().prop_map(Step::Repeat),
        4 => select(&[1, 70, 2000, 90_000][..]).prop_map(|s| Step::Wait(Duration::from_secs(s))),
        7 => destination().prop_map(Step::Claim),
        7 => report,
    ]
}

/// One session, and the world around it.
struct World {
    policy: SessionPolicy,
    session_batch: SessionBatch,
    now: Time,
    ids: Cell<u128>,
    sent: Vec<Action>,
    claims: Vec<Claim>,
    timeline: Vec<TimelineItem>,
}

impl World {
    fn new(max_turns: Option<u32>, moodle: bool, folder: bool) -> Self {
        let day = Duration::from_hours(24);
        let retry = RetryPolicy { give_up_after: 3, ..RetryPolicy::default() };
        let routing = Routing {
            moodle: moodle.then(|| "https://example.edu".parse().unwrap()),
            folder,
            webhook: false,
        };
        let mut world = Self {
            policy: SessionPolicy {
                abandon_after: day,
                abandon_research_after: day,
                routing,
                retry,
            },
            session_batch: SessionBatch::default(),
            now: Time::UNIX_EPOCH,
            ids: Cell::new(0),
            sent: Vec::new(),
            claims: Vec::new(),
            timeline: Vec::new(),
        };
        let (student, chapter, question) =
            (Student::new("s"), Chapter::default(), Question::default());
        let new = NewSession {
            tutor: Default::default(),
            details: SessionDetails {
                student,
                chapter,
                chapter_hash: None,
                question,
                persona: Default::default(),
            },
            mode: max_turns.map_or(Mode::Research, |_| Mode::Socratic),
            max_turns,
            locale: Locale::En,
            is_trial: false,
            activity: None,
            may_resume: false,
        };
        world.apply(Action::Create(Box::new(new))).unwrap();
        world
    }

    fn record(&mut self) -> &mut SessionRecord {
        self.session_batch.records.values_mut().next().unwrap()
    }

    fn apply(&mut self, action: Action) -> Result<CommandOutcome> {
        self.sent.push(action.clone());
        let new_id = || {
            Uuid::from_u128(
                self.ids.replace(self.ids.get() + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15),
            )
        };
        let context = RuleContext { policy: &self.policy, now: self.now, new_id: &new_id };
        self.session_batch.apply(
            &Command { session_id: Uuid::nil().into(), actor: ChangedBy::System, action },
            context,
        )
    }

    fn play(&mut self, step: Step) {
        let action = match step {
            Step::Do(action) => action,
            Step::Repeat(which) => which.get(&self.sent).clone(),
            Step::Wait(time) => return self.now += time,
            Step::Claim(destination) => return self.claim(destination),
            Step::Report { claims_ago, outcome } => {
                match (self.claims.iter().nth_back(claims_ago), outcome) {
                    (Some(&claim), Some(outcome)) => {
                        Action::RecordAttempt(claim, Box::new(outcome))
                    }
                    (Some(&claim), None) => Action::ExpireLease(claim),
                    (None, _) => return,
                }
            }
        };
        self.store();
        let before = self.record().clone();
        let result = self.apply(action.clone());
        let after = self.record().clone();
        check_session(&after, &self.policy);
        check_change(&before, &after, &result);
        check_answer(&before, &after, &action, &result, self.now);
    }

    /// Empties what is unsaved, as a commit does.
    fn store(&mut self) {
        for TimelineEntry { at, what, .. } in std::mem::take(&mut self.record().unsaved).timeline {
            let (kind, data) = what.type_and_data();
            self.timeline.push(TimelineItem { at, kind, actor: String::new(), data });
        }
    }

    fn into_snapshot(mut self) -> SessionSnapshot {
        self.store();
        let SessionRecord { state, messages, exports, .. } = self.record().clone();
        SessionSnapshot {
            state,
            messages: messages.into_values().collect(),
            exports,
            artifacts: Vec::new(),
            timeline: self.timeline,
        }
    }

    fn claim(&mut self, destination: Destination) {
        let now = self.now;
        let mut rows =
            self.record().exports.iter_mut().filter(|row| row.destination == destination);
        if let Some(row) = rows.find(|row| row.next_retry_at.is_some_and(|due| due <= now)) {
            (row.status, row.claims) = (Processing, row.claims + 1);
            (row.next_retry_at, row.lease_expires_at) = (None, Some(now + LEASE));
            let claim = Claim {
                session_id: row.session_id,
                destination,
                number: row.claims,
                resumed_at: None,
            };
            self.claims.push(claim);
        }
    }
}

/// What holds of a session at any moment.
fn check_session(
    SessionRecord { state, messages, exports, .. }: &SessionRecord,
    policy: &SessionPolicy,
) {
    let count = |wanted: &dyn Fn(&MessageSlot) -> bool| {
        messages.keys().filter(|slot| wanted(slot)).count() as u32
    };
    let tutors = count(&|slot| slot.role == Role::Tutor);
    let has_ended = state.status.has_ended();
    let remaining = state.last_turn().map(|turns| if has_ended { 0 } else { turns - tutors });
    assert_eq!(state.interactions_remaining, remaining);
    assert_eq!(remaining == Some(0), has_ended && state.mode == Mode::Socratic);
    assert_eq!(state.student_messages, messages.len() as u32 - tutors);
    assert_eq!(
        state.overtaken_turns,
        count(&|s| s.role == Role::Tutor && !messages.contains_key(&s.counterpart()))
    );
    assert_eq!(
        count(&|slot| slot.turn == 0 || state.last_turn().is_some_and(|last| slot.turn > last)),
        0
    );
    let is_flagged = |m: &Message| m.role == Role::Student && !m.analysis.flags.is_empty();
    assert_eq!(state.flagged, messages.values().any(is_flagged));
    assert_eq!(
        (state.completed_at.is_some(), state.exported_at.is_some()),
        (has_ended, state.status == Exported)
    );

    let destinations: Vec<_> = exports.iter().map(|row| row.destination).collect();
    assert_eq!(destinations, if has_ended { policy.routing.destinations() } else { Vec::new() });
    let is_done = exports.iter().any(|row| row.status == Delivered)
        && exports.iter().all(|row| matches!(row.status, Delivered | Cancelled));
    assert!(!is_done || state.status == Exported);
    assert_eq!(state.retry_count, exports.iter().map(|row| row.retry_count).max().unwrap_or(0));
    assert!(state.retry_count == 0 || matches!(state.status, ExportFailed | Exported));
    for row in exports {
        assert_eq!(row.next_retry_at.is_some(), matches!(row.status, Pending | Failed));
        assert_eq!(row.lease_expires_at.is_some(), row.status == Processing);
        assert!(row.next_retry_at.is_none_or(|due| Some(due) >= row.not_before));
        assert!(
            row.retry_count < policy.retry.give_up_after || matches!(row.status, Dead | Cancelled)
        );
    }
}

/// What holds of every command.
fn check_change(before: &SessionRecord, after: &SessionRecord, result: &Result<CommandOutcome>) {
    let (from, to) = (before.state.status, after.state.status);
    let is_arrow = matches!(
        (from, to),
        (Active, Abandoned | Completed)
            | (Abandoned, Active | Completed)
            | (Completed, ExportFailed | Exported)
            | (ExportFailed, Exported)
    );
    assert!(from == to || is_arrow, "{from} to {to}");
    if from != to && to == Exported {
        assert!(after.exports.iter().any(|row| row.status == Delivered));
        assert!(after.exports.iter().all(|row| matches!(row.status, Delivered | Cancelled)));
    }
    for (slot, old) in &before.messages {
        let new = &after.messages[slot];
        assert_eq!((old.id, &old.content, old.created_at), (new.id, &new.content, new.created_at));
        assert_eq!(old.analysis.clone().or(new.analysis.clone()), new.analysis);
        assert_eq!(old != new, after.unsaved.analyses.contains(slot));
    }
    for (old, new) in before.exports.iter().zip(&after.exports) {
        assert!(old.status != Delivered || old == new);
        assert!(old == new || after.unsaved.exports.contains(&new.id));
    }
    assert_eq!(after.messages.len() - before.messages.len(), after.unsaved.messages.len());
    assert!(after.has_changed() || before == after, "a change is not in the timeline");
    match result {
        Ok(outcome) => assert_eq!(outcome.ended, to.has_ended() && !from.has_ended()),
        Err(_) => {
            let mut rest = SessionRecord { unsaved: Default::default(), ..after.clone() };
            let refusals = std::mem::replace(&mut rest.state.refusals, before.state.refusals);
            assert_eq!(&rest, before);
            let is_kept =
                |it: &&TimelineEntry| matches!(it.what, TimelineEvent::MessageRefused { .. });
            let kept = after.unsaved.timeline.iter().filter(is_kept).count() as u32;
            assert_eq!(refusals.kept, before.state.refusals.kept + kept);
        }
    }
}

/// What holds of one kind of command.
fn check_answer(
    before: &SessionRecord,
    after: &SessionRecord,
    action: &Action,
    result: &Result<CommandOutcome>,
    now: Time,
) {
    let answer = result.as_ref().map(|outcome| outcome.effect).map_err(|error| error.code());
    let has_ended = before.state.status.has_ended();
    match action {
        Action::Save(new) => {
            let slot = new
                .slot()
                .filter(|slot| before.state.last_turn().is_none_or(|last| slot.turn <= last));
            let is_awaited = slot.is_some_and(|s| {
                s.role == Role::Student && before.messages.contains_key(&s.counterpart())
            }) && before.exports.iter().all(|row| row.claims == 0);
            let expected = match (slot, slot.and_then(|slot| before.messages.get(&slot))) {
                (_, Some(stored)) if stored.content == new.content => {
                    Ok(Effect::Repeated(stored.id))
                }
                (_, Some(_)) => Err(ErrorCode::DuplicateMessage),
                _ if has_ended && !is_awaited => Err(ErrorCode::SessionNotActive),
                (None, _) => Err(ErrorCode::InvalidTurn),
                (Some(slot), None) => Ok(Effect::Saved(after.messages[&slot].id)),
            };
            assert_eq!(answer, expected);
            let is_kept = |what: &TimelineEvent| matches!(what, TimelineEvent::MessageRefused { content, .. } if *content == new.content);
            assert_eq!(
                answer.is_err(),
                after.unsaved.timeline.iter().any(|entry| is_kept(&entry.what))
            );
        }
        Action::Finalize if has_ended => assert!(answer.is_ok() && before == after),
        Action::Finalize => assert_eq!(answer.is_ok(), before.state.student_messages > 0),
        Action::RecordAttempt(claim, _) => {
            let row =
                before.exports.iter().find(|row| row.destination == claim.destination).unwrap();
            assert_eq!(
                before != after,
                row.claims == claim.number && row.lease_expires_at > Some(now)
            );
        }
        _ => {}
    }
}

/// `PROPTEST_RNG_SEED` and `PROPTEST_CASES` choose another run.
#[test]
fn the_rules_hold_under_random_commands() {
    let mut config = Config { failure_persistence: None, ..Config::default() };
    if config.rng_seed == RngSeed::Random {
        (config.rng_seed, config.cases) = (RngSeed::Fixed(1), config.cases.max(2000));
    }
    let seen = std::cell::RefCell::new(BTreeSet::new());
    let worlds = (prop::option::weighted(0.8, 1..=3u32), any::<bool>(), any::<bool>());
    let plays = (worlds, prop::collection::vec(step(), 0..80));
    let result = TestRunner::new(config).run(&plays, |((max_turns, moodle, folder), steps)| {
        let mut world = World::new(max_turns, moodle, folder);
        for step in steps {
            world.play(step);
            let record = world.record();
            let rows = record.exports.iter().map(|row| row.status.name());
            seen.borrow_mut().extend(rows.chain([record.state.status.name()]));
        }
        assert_eq!(world.into_snapshot().breaches(), []);
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
    assert_eq!(seen.borrow().len(), 11, "not every state was reached: {seen:?}");
}
