//! A course's people, by LTI's Names and Roles.

use serde::Deserialize;
use serde_json::Value;
use url::Url;

use super::claims::{course_role, person};
use super::services::{PlatformService, PlatformServices, unavailable};
use crate::domain::classroom::MemberList;
use crate::domain::{Failure, Platform, Student};

const MEDIA_TYPE: &str = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json";

#[derive(Deserialize)]
struct MembershipContainer {
    members: Vec<Membership>,
}

#[derive(Deserialize)]
struct Membership {
    #[serde(default)]
    roles: Vec<String>,
    status: Option<String>,
    #[serde(flatten)]
    person: Value,
}

impl PlatformServices {
    /// Those who are active in the course, as students or as teachers. With a link's id, only those
    /// who may open that link.
    pub(crate) async fn members(
        &self,
        platform: &Platform,
        mut url: Url,
        link_id: Option<&str>,
    ) -> Result<MemberList, Failure> {
        if let Some(id) = link_id {
            url.query_pairs_mut().append_pair("rlid", id);
        }
        let pages: Vec<MembershipContainer> = self
            .read_pages((platform, PlatformService::Members), (url, MEDIA_TYPE), unavailable)
            .await?;
        let all = pages.into_iter().flat_map(|page| page.members);
        let active = all.filter(|it| it.status.as_ref().is_none_or(|status| status == "Active"));
        let entries = active.filter_map(|member| {
            let person = person(&member.person, "user_id", &platform.issuer).ok()?;
            let role = course_role(member.roles.iter().map(String::as_str))?;
            Some((person.id.clone(), (Student { email: None, ..person.into() }, role)))
        });
        Ok(MemberList(entries.collect()))
    }
}
