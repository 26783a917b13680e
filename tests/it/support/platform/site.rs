//! The stand-in platform's links and gradebook, and its launches as Moodle 5.1 words them.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use serde_json::{Value, json};

use super::signing::{FIRST_KEY, Key};
use crate::support::moodle::COURSE;
use crate::support::text;

pub(crate) const CLIENT_ID: &str = "tutorclient";
pub(crate) const TEACHER: u64 = 3;

pub(crate) fn claim(name: &str) -> String {
    format!("https://purl.imsglobal.org/spec/lti/claim/{name}")
}

pub(super) type Form = HashMap<String, String>;

#[derive(Debug, Clone, Default)]
pub(crate) struct Link {
    pub course: u64,
    pub title: String,
    pub description: String,
    pub custom: Value,
    pub has_line_item: bool,
}

/// Somebody opens a link, or with none adds one.
#[derive(Debug, Clone, Copy)]
pub(super) struct Visit {
    pub user: u64,
    pub link: Option<usize>,
}

pub(crate) struct Site {
    pub issuer: String,
    pub key: &'static Key,
    /// Signs in its place.
    pub forges_with: Option<&'static Key>,
    pub key_fetches: usize,
    /// What the tool said of itself.
    pub tool: Value,
    /// Who uses the browser.
    pub signed_in: u64,
    pub language: &'static str,
    pub links: Vec<Link>,
    /// Those that were taken.
    pub scores: Vec<Value>,
    /// By link and user: when the grade last changed.
    pub graded_at: HashMap<(usize, String), i64>,
    pub access_tokens: Vec<String>,
    /// The status of every answer of the token and score services, in place of their work.
    pub outage: Option<u16>,
    /// While this holds, an outage gives no answer either.
    pub hangs: bool,
    /// Each is good once.
    pub(super) hints: HashMap<String, Visit>,
}

impl Default for Site {
    fn default() -> Self {
        Self {
            issuer: String::new(),
            key: &FIRST_KEY,
            forges_with: None,
            key_fetches: 0,
            tool: Value::Null,
            signed_in: TEACHER,
            language: "en",
            links: Vec::new(),
            scores: Vec::new(),
            graded_at: HashMap::new(),
            access_tokens: Vec::new(),
            outage: None,
            hangs: false,
            hints: HashMap::new(),
        }
    }
}

impl Site {
    pub(crate) fn add(&mut self, link: Link) -> usize {
        self.links.push(link);
        self.links.len() - 1
    }

    /// What is posted to the tool's login.
    pub(super) fn login(&mut self, visit: Visit) -> Vec<(&'static str, String)> {
        let id = uuid::Uuid::now_v7().to_string();
        self.hints.insert(id.clone(), visit);
        let mut hint = json!({ "launchid": id });
        visit.link.inspect(|link| hint["cmid"] = json!(link));
        vec![
            ("iss", self.issuer.clone()),
            ("target_link_uri", text(&self.tool["redirect_uris"][0])),
            ("login_hint", visit.user.to_string()),
            ("lti_message_hint", hint.to_string()),
            ("client_id", CLIENT_ID.into()),
            ("lti_deployment_id", "1".into()),
        ]
    }

    /// The claims that answer the tool's authentication request.
    pub(super) fn authorize(&mut self, asked: &Form) -> Value {
        let fixed = ["scope", "response_type", "response_mode", "prompt", "client_id"];
        assert_eq!(
            fixed.map(|name| &asked[name]),
            ["openid", "id_token", "form_post", "none", CLIENT_ID]
        );
        assert_eq!(self.tool["redirect_uris"][0], asked["redirect_uri"]);
        let hint: Value = asked["lti_message_hint"].parse().unwrap();
        let Visit { user, link } = self.hints.remove(&text(&hint["launchid"])).unwrap();
        assert_eq!(asked["login_hint"], user.to_string());

        let (role, name) =
            if user == TEACHER { ("Instructor", "Teacher") } else { ("Learner", "Student") };
        let (issuer, now) = (&self.issuer, Utc::now().timestamp());
        let course = link.map_or(COURSE, |id| self.links[id].course);
        let mut claims = json!({
            "nonce": asked["nonce"], "iat": now, "exp": now + 60, "iss": issuer, "aud": CLIENT_ID,
            "sub": user.to_string(), "name": format!("{name} {user}"),
            claim("deployment_id"): "1",
            claim("version"): "1.3.0",
            claim("roles"): [format!("http://purl.imsglobal.org/vocab/lis/v2/membership#{role}")],
            claim("context"): { "id": course.to_string(), "title": format!("Course {course}") },
            claim("launch_presentation"): { "locale": self.language },
        });
        let Some(id) = link else {
            claims[claim("message_type")] = "LtiDeepLinkingRequest".into();
            claims["https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"] = json!({
                "deep_link_return_url": format!("{issuer}/mod/lti/contentitem_return.php"),
                "accept_types": ["ltiResourceLink"],
                "data": "opaque",
            });
            return claims;
        };
        let Link { title, description, custom, has_line_item, .. } = &self.links[id];
        claims[claim("message_type")] = "LtiResourceLinkRequest".into();
        claims[claim("resource_link")] =
            json!({ "id": id.to_string(), "title": title, "description": description });
        claims[claim("custom")] = custom.clone();
        if *has_line_item {
            let item = format!("{issuer}/mod/lti/services.php/lineitems/{id}/lineitem?type_id=1");
            claims["https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"] =
                json!({ "lineitem": item });
        }
        claims
    }

    /// Makes a link of a deep link's answer.
    pub(super) fn accept(&mut self, claims: &Value) -> usize {
        let deep = |name| &claims[format!("https://purl.imsglobal.org/spec/lti-dl/claim/{name}")];
        let names = ["message_type", "version", "deployment_id"];
        assert_eq!(names.map(|it| &claims[claim(it)]), ["LtiDeepLinkingResponse", "1.3.0", "1"]);
        assert_eq!(
            [&claims["iss"], &claims["aud"], deep("data")],
            [CLIENT_ID, &self.issuer, "opaque"]
        );
        let item = &deep("content_items")[0];
        self.add(Link {
            course: COURSE,
            title: text(&item["title"]),
            description: item["text"].as_str().unwrap_or_default().into(),
            custom: item["custom"].clone(),
            has_line_item: item["lineItem"]["scoreMaximum"].is_number(),
        })
    }

    /// The status that a score gets. Users from 5 up are students.
    pub(super) fn grade(&mut self, link: usize, score: Value) -> u16 {
        let user = text(&score["userId"]);
        let at = DateTime::parse_from_rfc3339(&text(&score["timestamp"])).unwrap().timestamp();
        if !self.links[link].has_line_item {
            return 404;
        } else if user.parse::<u64>().unwrap() < 5 {
            return 400;
        } else if self.graded_at.get(&(link, user.clone())).is_some_and(|stored| *stored >= at) {
            return 409;
        }
        self.graded_at.insert((link, user), at);
        self.scores.push(score);
        200
    }
}
