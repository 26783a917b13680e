//! What a verified token says: who has come, from which course, and for what.

use serde_json::Value;
use uuid::Uuid;

use super::{COURSES_PARAMETER, DRAFT_PARAMETER, Refusal, VERSION};
use crate::domain::limits::{LONGEST_ID, LONGEST_NAME};
use crate::domain::text::{http_url, sha256};
use crate::domain::{DeepLink, Lineage, Link, Locale, Person, Platform};

const CORE: &str = "https://purl.imsglobal.org/spec/lti/claim/";
const DEEP_LINKING: &str = "https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings";
const GRADES: &str = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint";
const MEMBERSHIP: &str = "http://purl.imsglobal.org/vocab/lis/v2/membership";

#[derive(Debug)]
pub(crate) struct Launch {
    pub nonce: String,
    pub person: Person,
    pub standing: Standing,
    pub course_id: String,
    pub locale: Option<Locale>,
    pub message: Message,
}

#[derive(Debug)]
pub(crate) enum Message {
    /// Somebody has opened a link.
    Open(Link, Option<Lineage>),
    /// A teacher is adding one.
    Add(DeepLink),
}

/// What the person is in the course.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    Learner,
    Teacher,
}

impl Standing {
    /// Only a role in the course counts: one who teaches at the school may be a student here.
    fn of(role: &str) -> Option<Self> {
        let name =
            role.strip_prefix(MEMBERSHIP).map_or(role, |rest| rest.trim_start_matches(['#', '/']));
        match name.split('#').next()? {
            "Instructor" | "Administrator" => Some(Self::Teacher),
            "Learner" => Some(Self::Learner),
            _ => None,
        }
    }
}

impl Launch {
    pub(super) fn read(claims: &Value, platform: &Platform) -> Result<Self, Refusal> {
        let core = |name: &str| claims.get(format!("{CORE}{name}"));
        let inside = |claim, field| core(claim)?.get(field);
        let deployment_id = id(core("deployment_id"), "deployment_id")?;
        if !platform.deployment_ids.contains(&deployment_id) {
            return Err(Refusal::Deployment(deployment_id));
        }
        text(core("version")).filter(|it| it == VERSION).ok_or(Refusal::Lacks("version"))?;
        let (course_id, client_id) = (id(inside("context", "id"), "context")?, &platform.client_id);
        let message = match id(core("message_type"), "message_type")?.as_str() {
            "LtiResourceLinkRequest" => {
                let lineage = core("custom").and_then(lineage);
                let link = Link {
                    issuer: platform.issuer.clone(),
                    course_id: course_id.clone(),
                    id: id(inside("resource_link", "id"), "resource_link")?,
                    client_id: client_id.clone(),
                    course_title: name(inside("context", "title")),
                    title: name(inside("resource_link", "title")),
                    // With a draft, even one that is lost, it was never meant as the question.
                    description: text(inside("resource_link", "description"))
                        .filter(|_| lineage.is_none()),
                    line_item: text(claims.get(GRADES).and_then(|it| it.get("lineitem"))),
                };
                Message::Open(link, lineage)
            }
            "LtiDeepLinkingRequest" => {
                let setting = |name| claims.get(DEEP_LINKING)?.get(name);
                let return_url = text(setting("deep_link_return_url")).and_then(|it| http_url(&it));
                Message::Add(DeepLink {
                    client_id: client_id.clone(),
                    deployment_id,
                    return_url: return_url.ok_or(Refusal::Lacks("deep_link_return_url"))?,
                    data: setting("data").cloned(),
                    takes_scores: setting("accept_lineitem") != Some(&Value::Bool(false)),
                })
            }
            other => return Err(Refusal::MessageType(other.into())),
        };
        let roles = core("roles").and_then(Value::as_array).into_iter().flatten();
        let standing = roles.filter_map(|role| Standing::of(role.as_str()?)).max();
        let locale = text(inside("launch_presentation", "locale").or(claims.get("locale")));
        Ok(Self {
            nonce: text(claims.get("nonce")).ok_or(Refusal::Nonce)?,
            person: person(claims, &platform.issuer)?,
            standing: standing.ok_or(Refusal::Role)?,
            locale: locale.and_then(|tag| Locale::from_tag(&tag)),
            course_id,
            message,
        })
    }
}

fn lineage(custom: &Value) -> Option<Lineage> {
    let draft = Uuid::try_parse(text(custom.get(DRAFT_PARAMETER))?.trim()).ok()?.into();
    let courses = text(custom.get(COURSES_PARAMETER)).unwrap_or_default();
    Some(Lineage { draft, courses: courses.split(',').map(|id| id.trim().into()).collect() })
}

fn person(claims: &Value, issuer: &str) -> Result<Person, Refusal> {
    let user_id = id(claims.get("sub"), "sub")?;
    let parts = ["given_name", "family_name"].into_iter().filter_map(|it| text(claims.get(it)));
    let joined = Value::from(parts.collect::<Vec<_>>().join(" "));
    Ok(Person {
        id: student_id(issuer, &user_id),
        name: name(claims.get("name")).or(name(Some(&joined))),
        email: name(claims.get("email")),
        user_id,
    })
}

/// No issuer holds a `#`, so no two people share one. Sessions are stored under it, so it never
/// changes.
fn student_id(issuer: &str, user_id: &str) -> String {
    let whole = format!("lti:{issuer}#{user_id}");
    if whole.chars().count() > LONGEST_ID { format!("lti:{}", sha256(&whole)) } else { whole }
}

/// Text that is not blank, or a number as its digits.
fn text(value: Option<&Value>) -> Option<String> {
    match value? {
        Value::String(text) if !text.trim().is_empty() => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

fn id(value: Option<&Value>, claim: &'static str) -> Result<String, Refusal> {
    text(value).filter(|id| id.chars().count() <= LONGEST_ID).ok_or(Refusal::Lacks(claim))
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
        let of = |rest| Standing::of(&format!("http://purl.imsglobal.org/vocab/lis/v2/{rest}"));
        assert_eq!(of("membership#Instructor"), Some(Standing::Teacher));
        assert_eq!(of("membership/Instructor#TeachingAssistant"), Some(Standing::Teacher));
        assert_eq!(of("membership/Learner#Instructor"), Some(Standing::Learner));
        assert_eq!(of("institution/person#Instructor"), None);
        assert_eq!(of("system/person#Administrator"), None);
        assert_eq!(of("membership#Mentor"), None);
        assert_eq!(Standing::of("Learner"), Some(Standing::Learner));
    }

    #[test]
    fn a_students_id_names_the_site_and_fits_the_limit() {
        assert_eq!(student_id("https://example.edu", "5"), "lti:https://example.edu#5");
        let long = |site| student_id(site, &"5".repeat(LONGEST_ID));
        assert!(long("a").len() <= LONGEST_ID && long("a") != long("b"));
    }
}
