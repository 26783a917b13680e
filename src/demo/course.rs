//! Launches from the sample's course. They begin where a real one has passed its checks.

use super::sample::Sample;
use super::stand_in::{StandIn, TEACHER};
use crate::app::{Caller, LaunchOutcome, Organizer};
use crate::domain::classroom::{CourseId, CourseRole, LaunchMembership, LinkHistory, ResourceLink};
use crate::domain::{AuditActor, Error, Person, Platform, Result, phrase};
use crate::lti::{self, Launch, LaunchMessage, OpenedLink};
use crate::persistence::access::platforms;

/// Only a name, which no request goes to.
const ISSUER: &str = "https://sample.invalid";

pub(super) struct SampleCourse {
    pub organizer: Organizer,
    platform: Platform,
    link: ResourceLink,
    members_url: String,
    teacher_name: String,
}

/// Where a launch leads.
pub(super) struct Landing {
    /// The page's path, with the ticket after it.
    pub path: String,
}

impl SampleCourse {
    /// The stand-in has no keys, so no launch over HTTP can pass for one of this platform's.
    pub(super) async fn register(
        organizer: &Organizer,
        sample: &Sample,
        stand_in: &StandIn,
    ) -> Result<Self> {
        let platform = Platform {
            issuer: ISSUER.into(),
            client_id: "sample".into(),
            deployment_ids: vec!["sample".into()],
            auth_url: stand_in.address_of("auth")?,
            token_url: stand_in.address_of("token")?,
            keys_url: stand_in.address_of("keys")?,
        };
        let new = platform.clone();
        organizer
            .persistence()
            .write(move |db| platforms::add(db, new, &AuditActor::System))
            .await?;
        // Making the key can take longer than a launch waits for the course's list.
        organizer.tool_key().key_set().await?;
        let link = ResourceLink {
            course: CourseId { issuer: ISSUER.into(), id: "sample-course".into() },
            id: "sample-activity".into(),
            client_id: platform.client_id.clone(),
            course_title: Some(sample.course.clone()),
            title: Some(sample.title.clone()),
            description: None,
            line_item: Some(stand_in.address_of("column")?.into()),
            sends_groups: true,
        };
        Ok(Self {
            organizer: organizer.clone(),
            platform,
            link,
            members_url: stand_in.address_of("members")?.into(),
            teacher_name: sample.teacher.clone(),
        })
    }

    pub(super) async fn launch_teacher(&self) -> Result<Landing> {
        self.launch(CourseRole::Instructor, TEACHER.into(), self.teacher_name.clone()).await
    }

    pub(super) async fn launch(
        &self,
        role: CourseRole,
        user_id: String,
        name: String,
    ) -> Result<Landing> {
        let id = lti::person_id(ISSUER, &user_id);
        let launch = Launch {
            nonce: String::new(),
            person: Person { id, user_id, name: Some(name), email: None },
            visit: LaunchMembership { role, groups: Some(Vec::new()), selects_content: false },
            course: self.link.course.clone(),
            members_url: Some(self.members_url.clone()),
            locale: Some(self.organizer.config().locale),
            message: LaunchMessage::Open(Box::new(OpenedLink {
                link: self.link.clone(),
                lineage: LinkHistory::default(),
                line_items: None,
                for_user: None,
            })),
        };
        match self.organizer.admit(launch, &self.platform).await? {
            // A visitor may know this server by another name than it does itself.
            LaunchOutcome::At(url) => {
                Ok(Landing { path: url.trim_start_matches(&self.organizer.root()).into() })
            }
            _ => Err(Error::invalid(phrase!("activity-has-no-plan"))),
        }
    }

    /// Spends the ticket, as its page would.
    pub(super) async fn sign_in(&self, landing: Landing) -> Result<Caller> {
        let (_, ticket) = landing.path.split_once('#').unwrap_or_default();
        let (token, ..) = self.organizer.authenticator().exchange_ticket(ticket).await?;
        Ok(Caller::new(self.organizer.identify(&token).await?, None))
    }
}
