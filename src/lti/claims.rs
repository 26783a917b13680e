//! What a verified token says: who has come, from which course, and for what.

use serde_json::Value;
use url::Url;
use uuid::Uuid;

use super::{COURSES_PARAMETER, DRAFT_PARAMETER, GROUPS_PARAMETER, LaunchRefusal, VERSION};
use crate::domain::classroom::{
    CourseId, CourseRole, DeepLink, LaunchMembership, LinkHistory, ResourceLink,
};
use crate::domain::limits::{LONGEST_ID, LONGEST_NAME};
use crate::domain::text::{http_url, sha256};
use crate::domain::{Locale, Person, Platform};

const CORE: &str = "https://purl.imsglobal.org/spec/lti/claim/";
const DEEP_LINKING: &str = "https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings";
const GRADES: &str = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint";
const MEMBERS: &str = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice";
const MEMBERSHIP: &str = "http://purl.imsglobal.org/vocab/lis/v2/membership";

#[derive(Debug, Clone)]
pub(crate) struct Launch {
    pub nonce: String,
    pub person: Person,
    pub visit: LaunchMembership,
    pub course: CourseId,
    /// Where Names and Roles lists the course's people.
    pub members_url: Option<String>,
    pub locale: Option<Locale>,
    pub message: LaunchMessage,
}

#[derive(Debug, Clone)]
pub(crate) enum LaunchMessage {
    Open(Box<OpenedLink>),
    /// A teacher is adding a link, or choosing its content again.
    SelectContent(Box<DeepLink>),
}

#[derive(Debug, Clone)]
pub(crate) struct OpenedLink {
    pub link: ResourceLink,
    pub lineage: LinkHistory,
    /// Where the course's gradebook lists its columns.
    pub line_items: Option<Url>,
    /// The user whose work the gradebook's "Grade analysis" link names.
    pub for_user: Option<String>,
}

/// Only a role in the course counts: one who teaches at the school may be a student here. An
/// assistant is often called an instructor as well.
pub(super) fn course_role<'a>(roles: impl Iterator<Item = &'a str>) -> Option<CourseRole> {
    use CourseRole::{Instructor, Learner, TeachingAssistant};
    let read = |role: &str| {
        let name =
            role.strip_prefix(MEMBERSHIP).map_or(role, |rest| rest.trim_start_matches(['#', '/']));
        match name.split_once('#').unwrap_or((name, "")) {
            ("Instructor", kind) if kind.starts_with("TeachingAssistant") => {
                Some(TeachingAssistant)
            }
            ("TeachingAssistant", _) => Some(TeachingAssistant),
            ("Instructor" | "Administrator", _) => Some(Instructor),
            ("Learner", _) => Some(Learner),
            _ => None,
        }
    };
    let held: Vec<_> = roles.filter_map(read).collect();
    [TeachingAssistant, Instructor, Learner].into_iter().find(|role| held.contains(role))
}

impl Launch {
    pub(super) fn read(claims: &Value, platform: &Platform) -> Result<Self, LaunchRefusal> {
        let core = |name: &str| claims.get(format!("{CORE}{name}"));
        let inside = |claim, field| core(claim)?.get(field);
        let setting = |claim, field| text(claims.get(claim).and_then(|it: &Value| it.get(field)));
        let deployment_id = id(core("deployment_id"), "deployment_id")?;
        if !platform.deployment_ids.contains(&deployment_id) {
            return Err(LaunchRefusal::Deployment(deployment_id));
        }
        text(core("version")).filter(|it| it == VERSION).ok_or(LaunchRefusal::Lacks("version"))?;
        let course = CourseId {
            issuer: platform.issuer.clone(),
            id: id(inside("context", "id"), "context")?,
        };
        let (client_id, groups) =
            (platform.client_id.clone(), ids(inside("custom", GROUPS_PARAMETER)));
        let message = match id(core("message_type"), "message_type")?.as_str() {
            kind @ ("LtiResourceLinkRequest" | "LtiSubmissionReviewRequest") => {
                let draft = text(inside("custom", DRAFT_PARAMETER));
                let lineage = LinkHistory {
                    draft: draft.and_then(|id| Uuid::try_parse(id.trim()).ok()).map(Into::into),
                    courses: ids(inside("custom", COURSES_PARAMETER)).unwrap_or_default(),
                };
                let link = ResourceLink {
                    course: course.clone(),
                    id: id(inside("resource_link", "id"), "resource_link")?,
                    client_id,
                    course_title: name(inside("context", "title")),
                    title: name(inside("resource_link", "title")),
                    // With a draft, even one that is lost, it was never meant as the question.
                    description: text(inside("resource_link", "description"))
                        .filter(|_| lineage.draft.is_none()),
                    line_item: setting(GRADES, "lineitem"),
                    sends_groups: groups.is_some(),
                };
                LaunchMessage::Open(Box::new(OpenedLink {
                    link,
                    lineage,
                    line_items: setting(GRADES, "lineitems").and_then(|url| http_url(&url)),
                    for_user: text(inside("for_user", "user_id"))
                        .filter(|_| kind == "LtiSubmissionReviewRequest"),
                }))
            }
            "LtiDeepLinkingRequest" => {
                let return_url = setting(DEEP_LINKING, "deep_link_return_url");
                let return_url = return_url.and_then(|it| http_url(&it));
                LaunchMessage::SelectContent(Box::new(DeepLink {
                    client_id,
                    deployment_id,
                    return_url: return_url.ok_or(LaunchRefusal::Lacks("deep_link_return_url"))?,
                    data: claims.get(DEEP_LINKING).and_then(|it| it.get("data")).cloned(),
                    title: setting(DEEP_LINKING, "title"),
                    text: setting(DEEP_LINKING, "text"),
                }))
            }
            other => return Err(LaunchRefusal::MessageType(other.into())),
        };
        let roles = core("roles").and_then(Value::as_array).into_iter().flatten();
        let role = course_role(roles.filter_map(Value::as_str));
        let selects_content = matches!(message, LaunchMessage::SelectContent(_));
        let locale = text(inside("launch_presentation", "locale").or(claims.get("locale")));
        Ok(Self {
            nonce: text(claims.get("nonce")).ok_or(LaunchRefusal::Nonce)?,
            person: person(claims, "sub", &platform.issuer)?,
            visit: LaunchMembership {
                role: role.ok_or(LaunchRefusal::Role)?,
                groups,
                selects_content,
            },
            members_url: setting(MEMBERS, "context_memberships_url"),
            locale: locale.and_then(|tag| Locale::from_tag(&tag)),
            course,
            message,
        })
    }
}

/// The ids in a custom parameter, such as `3,7`. A variable that the platform does not know comes
/// back as it was written, and says nothing.
fn ids(parameter: Option<&Value>) -> Option<Vec<String>> {
    let list = text(parameter).or_else(|| parameter?.as_str().map(Into::into))?;
    let ids = list.split(',').map(str::trim).filter(|id| !id.is_empty());
    (!list.trim_start().starts_with('$')).then(|| ids.map(Into::into).collect())
}

/// A launch and a course's list describe a person alike, but for the field that has their id.
pub(super) fn person(
    claims: &Value,
    id_field: &'static str,
    issuer: &str,
) -> Result<Person, LaunchRefusal> {
    let user_id = id(claims.get(id_field), id_field)?;
    let parts = ["given_name", "family_name"].into_iter().filter_map(|it| text(claims.get(it)));
    let joined = Value::from(parts.collect::<Vec<_>>().join(" "));
    Ok(Person {
        id: person_id(issuer, &user_id),
        name: name(claims.get("name")).or(name(Some(&joined))),
        email: name(claims.get("email")),
        user_id,
    })
}

/// No issuer holds a `#`, so no two people share one. Sessions are stored under it, so it never
/// changes.
pub(crate) fn person_id(issuer: &str, user_id: &str) -> String {
    let whole = format!("lti:{issuer}#{user_id}");
    if whole.chars().count() > LONGEST_ID { format!("lti:{}", sha256(&whole)) } else { whole }
}

/// Text that is not blank, or a number as its digits.
pub(super) fn text(value: Option<&Value>) -> Option<String> {
    match value? {
        Value::String(text) if !text.trim().is_empty() => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

fn id(value: Option<&Value>, claim: &'static str) -> Result<String, LaunchRefusal> {
    text(value).filter(|id| id.chars().count() <= LONGEST_ID).ok_or(LaunchRefusal::Lacks(claim))
}

/// A name that is too long keeps nobody out.
fn name(value: Option<&Value>) -> Option<String> {
    text(value).map(|name| name.chars().take(LONGEST_NAME).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_role_in_the_course_counts() {
        use CourseRole::{Instructor, Learner, TeachingAssistant};
        let of = |names: &[&str]| {
            let whole = |rest| format!("http://purl.imsglobal.org/vocab/lis/v2/{rest}");
            course_role(names.iter().map(whole).collect::<Vec<_>>().iter().map(String::as_str))
        };
        assert_eq!(of(&["membership#Learner", "membership#Instructor"]), Some(Instructor));
        let assistant = ["membership#Instructor", "membership/Instructor#TeachingAssistant"];
        assert_eq!(of(&assistant), Some(TeachingAssistant));
        assert_eq!(of(&["membership/Learner#Instructor"]), Some(Learner));
        assert_eq!(of(&["institution/person#Instructor", "system/person#Administrator"]), None);
        assert_eq!(of(&["membership#Mentor"]), None);
        assert_eq!(course_role(["Learner"].into_iter()), Some(Learner));
    }

    #[test]
    fn a_students_id_names_the_site_and_fits_the_limit() {
        assert_eq!(person_id("https://example.edu", "5"), "lti:https://example.edu#5");
        let long = |site| person_id(site, &"5".repeat(LONGEST_ID));
        assert!(long("a").len() <= LONGEST_ID && long("a") != long("b"));
    }
}
