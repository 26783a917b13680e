//! The typed messages, as an agent in the same process sends them.

use organizer::{
    Analysis, Chapter, CreateSession, ErrorCode, Event, ExportToMoodle, FinalizeSession,
    GetSessionStatus, Organizer, RetryExport, Role, SaveMessage, SessionStatus, Student,
};

use crate::support::{Moodle, School};

fn create() -> CreateSession {
    CreateSession::new(Student::new("s").external_id("5")).chapter(Chapter::new("c").course_id("4"))
}

#[actix::test]
async fn typed_messages_follow_the_same_rules_and_are_heard_by_subscribers() {
    let moodle = Moodle::up();
    let school = School::new().with(&moodle);
    let organizer = Organizer::builder(school.config()).start().await.unwrap();
    let mut events = organizer.subscribe();
    let id = organizer.send(create()).await.unwrap().session.session_id;

    let save = |probability| {
        SaveMessage::new(id, 1, Role::Student, "Hm")
            .analysis(Analysis::default().ai_probability(probability))
    };
    let refusal = organizer.send(save(f64::NAN)).await.unwrap_err();
    assert_eq!((refusal.code(), refusal.is_retryable()), (ErrorCode::Validation, false));
    assert_eq!(refusal.to_string(), "metadata.ai_probability takes a number from 0 to 1.");
    let misplaced = organizer.send(save(0.5).metadata("flags", "pasted")).await.unwrap_err();
    assert!(misplaced.to_string().contains("SaveMessage::analysis"));
    organizer.send(save(0.5)).await.unwrap();
    let payload = organizer.send(FinalizeSession::new(id)).await.unwrap().export_payload;
    assert_eq!(payload.metrics.avg_ai_probability, Some(0.5));
    organizer.send(ExportToMoodle::new(id).export_payload(payload)).await.unwrap();
    assert_eq!(organizer.send(RetryExport::all()).await.unwrap().requeued, 0);

    organizer.shutdown().await;
    let mut heard = Vec::new();
    while let Some(event) = events.next().await {
        heard.push(match event {
            Event::StatusChanged { to, .. } => to.to_string(),
            other => format!("{other:?}").split(' ').next().unwrap().to_owned(),
        });
    }
    let expected = [
        "SessionCreated",
        "MessageSaved",
        "completed",
        "ExportQueued",
        "ExportDelivered",
        "exported",
    ];
    assert_eq!(heard, expected);
    assert!(organizer.send(create()).await.unwrap_err().is_retryable());
}

#[actix::test]
async fn the_handle_works_on_another_runtimes_threads() {
    let node = School::new().start().await;
    let organizer = node.organizer.clone();
    let elsewhere = tokio::task::spawn_blocking(move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        runtime.block_on(runtime.spawn(async move { organizer.send(create()).await })).unwrap()
    });
    let id = elsewhere.await.unwrap().unwrap().session.session_id;
    assert_eq!(
        node.organizer.send(GetSessionStatus::new(id)).await.unwrap().status,
        SessionStatus::Active
    );
    assert_eq!(
        node.timeline_events(&id.to_string(), "session_created").await[0]["actor"],
        "library"
    );
}

#[tokio::test]
async fn a_start_outside_an_actix_system_is_an_error_and_no_panic() {
    let school = School::new();
    let error = Organizer::builder(school.config()).start().await.unwrap_err();
    assert!(error.to_string().contains("actix System"), "{error}");
}

#[actix::test]
async fn a_recipient_works_from_another_thread_and_answers_with_an_error_after_the_shutdown() {
    let school = School::new();
    let organizer = Organizer::builder(school.config()).start().await.unwrap();
    let (elsewhere, status) = (organizer.clone(), organizer.recipient::<GetSessionStatus>());
    let on_a_plain_thread = tokio::task::spawn_blocking(move || {
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        runtime.block_on(elsewhere.recipient().send(create()))
    });
    let id = on_a_plain_thread.await.unwrap().unwrap().unwrap().session.session_id;
    assert_eq!(status.send(GetSessionStatus::new(id)).await.unwrap().unwrap().session_id, id);

    organizer.shutdown().await;
    assert!(status.send(GetSessionStatus::new(id)).await.unwrap().is_err());
}
