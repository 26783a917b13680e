//! What LTI's requests lead to. They come before there is a caller, so they are no messages.

use std::time::Duration;

use chrono::Utc;
use url::Url;

use super::requests::{CreateSession, Handle};
use super::{Caller, Organizer};
use crate::auth::{Holder, Ticket, random_secret};
use crate::domain::{
    Activity, Actor, Error, Lineage, Link, Locale, Pass, Person, Phrase, Result, Task, phrase,
};
use crate::lti::{
    self, IdToken, Launch, Login, LoginRequest, Message, Refusal, Scores, Standing, State,
};
use crate::persistence::{activities, platforms, tickets};

/// Far longer than a login lasts, so that no node's clock can bring a spent nonce back.
const NONCE_KEPT_FOR: Duration = Duration::from_hours(24);

/// What the browser brings to `/lti/launch`.
pub(crate) struct LaunchForm {
    pub id_token: String,
    pub state: State,
    /// The value of that state's cookie.
    pub cookie: Option<String>,
}

/// How a launch ends that is not refused.
pub(crate) enum Arrival {
    /// At a page, whose address holds the credential.
    At(String),
    /// The student has come before the teacher has set a question.
    TooEarly,
    /// The launch is sound, but may not be this browser's own. It can start over at that address.
    NoCookie(Option<Url>),
}

impl Organizer {
    pub(crate) async fn lti_login(&self, request: &LoginRequest) -> Result<Login> {
        let platform = request.platform(self.persistence().read(platforms::all).await?)?;
        let key = self.authenticator().login_key();
        Ok(request.answer(&platform, &self.root(), random_secret()?, &key, Utc::now()))
    }

    /// With the language that the person has at the platform.
    pub(crate) async fn lti_launch(&self, form: LaunchForm) -> Result<(Arrival, Option<Locale>)> {
        let (persistence, state) = (self.persistence(), &form.state);
        let token = IdToken::read(&form.id_token)?;
        let platform = token.platform(persistence.read(platforms::all).await?)?;
        let launch = token.verify(&platform, &self.0.key_sets).await?;
        state.check_nonce(
            &launch.nonce,
            &platform,
            &self.authenticator().login_key(),
            Utc::now(),
        )?;

        let (nonce, locale) = (Ticket::SpentNonce(&launch.nonce).hash(), launch.locale);
        let is_own = form.cookie.is_some_and(|secret| state.is_proved_by(&secret));
        let is_fresh = match is_own {
            true => {
                persistence.write(move |db| tickets::add(db, &nonce, None, NONCE_KEPT_FOR)).await?
            }
            false => !persistence.read(move |db| tickets::has(db, &nonce)).await?,
        };
        match (is_fresh, is_own) {
            (false, _) => Err(Refusal::Replayed.into()),
            (true, false) => Ok((Arrival::NoCookie(state.restart()), locale)),
            (true, true) => Ok((self.admit(launch, platform.issuer).await?, locale)),
        }
    }

    async fn admit(&self, launch: Launch, issuer: String) -> Result<Arrival> {
        let Launch { person, course_id, locale, .. } = launch;
        let task = match (launch.message, launch.standing) {
            (Message::Add(_), Standing::Learner) => return Err(Refusal::Role.into()),
            (Message::Add(request), Standing::Teacher) => Task::Add(request),
            (Message::Open(link, lineage), Standing::Teacher) => {
                let activity = self.activity_of(link, lineage).await?;
                // The gradebook may have got its place for scores only now.
                self.0.queue_missing_scores(&activity, Actor::Launch).await?;
                Task::Teach(activity.id)
            }
            (Message::Open(link, lineage), Standing::Learner) => {
                return self.seat(person, self.activity_of(link, lineage).await?, locale).await;
            }
        };
        let pass = Pass { teacher: person, issuer, course_id, locale, task };
        let pass = self.authenticator().issue_pass(pass).await?;
        Ok(Arrival::At(format!("{}/class#{pass}", self.root())))
    }

    /// A link takes a draft's plan when it first names that draft. After that, edits stand.
    async fn activity_of(&self, link: Link, lineage: Option<Lineage>) -> Result<Activity> {
        let settle = self.persistence().write(move |db| {
            let activity = activities::note_launch(db, &link)?;
            match lineage.filter(|lineage| activity.draft != Some(lineage.draft)) {
                Some(lineage) => activities::adopt(db, activity, lineage),
                None => Ok(activity),
            }
        });
        settle.await
    }

    /// A teacher who switches to a student's role launches as a learner, and nothing in the token
    /// says so. Their pass for that course does, or their being the author, and makes it a trial.
    async fn seat(
        &self,
        student: Person,
        activity: Activity,
        locale: Option<Locale>,
    ) -> Result<Arrival> {
        let id = student.id.clone();
        let passes = self.persistence().read(move |db| tickets::passes_of(db, &id)).await?;
        let written_here = activity.authored.as_ref().filter(|it| !it.is_borrowed);
        let is_author = written_here.is_some_and(|it| it.author.as_ref() == Some(&student.id));
        let is_trial =
            is_author || passes.iter().any(|pass| pass.course_id == activity.link.course_id);
        let Some(create) = CreateSession::of_activity(&activity, student, locale) else {
            return Ok(Arrival::TooEarly);
        };
        let caller = Caller { holder: Holder::Launch, language: locale };
        let created = CreateSession { is_trial, ..create }.handle(&self.0, &caller).await?;
        Ok(Arrival::At(created.chat_url))
    }

    /// Fails unless the invitation can still be used.
    pub(crate) async fn check_invitation(&self, invitation: &str) -> Result<()> {
        let hash = Ticket::Invitation(invitation).hash();
        let is_open = self.persistence().read(move |db| tickets::has(db, &hash)).await?;
        is_open.then_some(()).ok_or_else(invitation_ended)
    }

    /// An attempt that fails leaves the invitation as it was. One that succeeds answers with what
    /// would still keep the platform from trusting Organizer's signature.
    pub(crate) async fn lti_register(
        &self,
        invitation: &str,
        described_at: &str,
        token: Option<&str>,
    ) -> Result<Option<Phrase>> {
        self.check_invitation(invitation).await?;
        let description = self.config().locale.say(&phrase!("register-description"));
        let platform = lti::register(described_at, token, &self.root(), &description).await?;
        // Making the key can take seconds, which the first teacher should not wait for.
        self.tool_key().key_set().await?;
        let (hash, new) = (Ticket::Invitation(invitation).hash(), platform.clone());
        let add = self.persistence().write(move |db| match tickets::take(db, &hash)? {
            true => platforms::add(db, new).map(Some),
            false => Ok(None),
        });
        add.await?.ok_or_else(invitation_ended)?;
        log::info!(issuer = platform.issuer; "platform_registered");
        Ok(Scores::new(self.persistence().clone()).rehearse(&platform).await.err())
    }
}

fn invitation_ended() -> Error {
    Error::forbidden(phrase!("register-invitation-ended"))
}
