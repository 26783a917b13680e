//! A course's people, by LTI's Names and Roles.

use serde::Deserialize;
use serde_json::Value;
use url::Url;

use super::claims::{course_role, person_id, text};
use super::services::{PlatformService, PlatformServices, unavailable};
use crate::domain::classroom::MemberList;
use crate::domain::{Failure, Platform};

const MEDIA_TYPE: &str = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json";

#[derive(Deserialize)]
struct MembershipContainer {
    members: Vec<Membership>,
}

#[derive(Deserialize)]
struct Membership {
    user_id: Value,
    #[serde(default)]
    roles: Vec<String>,
    status: Option<String>,
}

impl PlatformServices {
    /// Those who are active in the course, as students or as teachers.
    pub(crate) async fn members(
        &self,
        platform: &Platform,
        url: Url,
    ) -> Result<MemberList, Failure> {
        let pages: Vec<MembershipContainer> = self
            .read_pages((platform, PlatformService::Members), (url, MEDIA_TYPE), unavailable)
            .await?;
        let all = pages.into_iter().flat_map(|page| page.members);
        let active = all.filter(|it| it.status.as_ref().is_none_or(|status| status == "Active"));
        let entries = active.filter_map(|member| {
            let id = person_id(&platform.issuer, &text(Some(&member.user_id))?);
            Some((id, course_role(member.roles.iter().map(String::as_str))?))
        });
        Ok(MemberList(entries.collect()))
    }
}
