//! The stand-in platform's links, and its launches as Moodle 5.1 words them.

use std::collections::HashMap;
use std::time::Instant;

use chrono::Utc;
use serde_json::{Value, json};

use super::gradebook::{Column, ScoreFault};
use super::people::{People, Role, TEACHER};
use super::services::MEMBERS_SCOPE;
use super::signing::{FIRST_KEY, Key};
use crate::support::moodle::COURSE;
use crate::support::text;

pub(crate) const CLIENT_ID: &str = "tutorclient";

const TOOL: &str = "https://purl.imsglobal.org/spec/lti-tool-configuration";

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
    /// Its place among the site's columns.
    pub column: Option<usize>,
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
    /// The tool's key set, where the platform keeps it and does not fetch it each time.
    pub tool_keys: Option<Value>,
    /// Who uses the browser.
    pub signed_in: u64,
    pub language: &'static str,
    pub people: People,
    /// How often the course's list was read.
    pub list_reads: usize,
    pub links: Vec<Link>,
    /// The link whose settings are open. The next answer to Select content replaces its content.
    pub editing: Option<usize>,
    /// The user whom the next launch names, as the gradebook's "Grade analysis" link does.
    pub analyses: Option<u64>,
    pub columns: Vec<Column>,
    /// Those that were taken.
    pub scores: Vec<Value>,
    /// Each with its scopes.
    pub access_tokens: HashMap<String, String>,
    /// The status of every answer of the services, in place of their work.
    pub outage: Option<u16>,
    /// While this holds, an outage gives no answer either.
    pub hangs: bool,
    pub score_fault: Option<ScoreFault>,
    /// How many calls have met an outage or a `score_fault`.
    pub faults_met: usize,
    /// Those that are still on their way, each with the time that it is due and its column.
    pub(super) late_scores: Vec<(Instant, usize, Value)>,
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
            tool_keys: None,
            signed_in: TEACHER,
            language: "en",
            people: People::default(),
            list_reads: 0,
            links: Vec::new(),
            editing: None,
            analyses: None,
            columns: Vec::new(),
            scores: Vec::new(),
            access_tokens: HashMap::new(),
            outage: None,
            hangs: false,
            score_fault: None,
            faults_met: 0,
            late_scores: Vec::new(),
            hints: HashMap::new(),
        }
    }
}

impl Site {
    pub(crate) fn add(&mut self, link: Link) -> usize {
        self.links.push(link);
        self.links.len() - 1
    }

    /// Duplicates a link, or imports it into another course.
    pub(crate) fn copy(&mut self, link: usize, course: u64, title: &str) -> usize {
        let copy = self.add(Link { course, title: title.into(), ..self.links[link].clone() });
        self.renew_column(copy);
        copy
    }

    /// Gives a link an empty column, at a new address.
    pub(crate) fn renew_column(&mut self, link: usize) -> &mut Column {
        self.links[link].column = Some(self.columns.len());
        self.columns.push_mut(Column::default())
    }

    pub(crate) fn column(&mut self, link: usize) -> &mut Column {
        &mut self.columns[self.links[link].column.unwrap()]
    }

    /// The scores that met [`ScoreFault::StoreAfter`] arrive, if they are due by then.
    pub(crate) fn store_late_scores(&mut self, by: Instant) {
        let due: Vec<_> = self.late_scores.extract_if(.., |(at, ..)| *at <= by).collect();
        for (_, column, score) in due {
            self.take_score(column, score);
        }
    }

    /// The status that a score gets.
    pub(super) fn take_score(&mut self, column: usize, score: Value) -> u16 {
        let outcome = match self.people.roles.get(&text(&score["userId"]).parse().unwrap()) {
            Some(Role::Student) => self.columns[column].take(&score),
            _ => 400,
        };
        self.scores.extend((outcome == 200).then_some(score));
        outcome
    }

    /// Sets whether the tool's settings give it the course's list, and each person's groups.
    pub(crate) fn share(&mut self, members: bool, groups: bool) {
        let scores = "https://purl.imsglobal.org/spec/lti-ags/scope/score";
        self.tool["scope"] =
            format!("{scores} {}", if members { MEMBERS_SCOPE } else { "" }).into();
        self.tool[TOOL]["custom_parameters"] = match groups {
            true => json!({ "organizer_groups": "$Moodle.Person.userGroupIds" }),
            false => json!({}),
        };
    }

    pub(super) fn lists_members(&self) -> bool {
        self.tool["scope"].as_str().is_some_and(|scopes| scopes.contains(MEMBERS_SCOPE))
    }

    pub(super) fn service(&self, path: &str) -> String {
        format!("{}/mod/lti/services.php/{path}", self.issuer)
    }

    pub(super) fn line_item(&self, column: usize) -> String {
        self.service(&format!("lineitems/{column}/lineitem?type_id=1"))
    }

    /// The tool's parameters and the link's, with the variables filled in.
    fn custom(&self, Visit { user, link }: Visit) -> Value {
        let own = link.map(|id| &self.links[id].custom);
        let both = [&self.tool[TOOL]["custom_parameters"]].into_iter().chain(own);
        let fill = |(name, value): (&String, &Value)| match value.as_str() {
            Some("$Context.id.history") => (name.clone(), json!("")),
            Some("$Moodle.Person.userGroupIds") => {
                (name.clone(), json!(self.people.groups.get(&user).unwrap_or(&"")))
            }
            _ => (name.clone(), value.clone()),
        };
        both.filter_map(Value::as_object).flatten().map(fill).collect()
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

        let ((role, name), analysed) = (self.people.launched(user), self.analyses.take());
        let (issuer, now) = (&self.issuer, Utc::now().timestamp());
        let course = link.map_or(COURSE, |id| self.links[id].course);
        let mut claims = json!({
            "nonce": asked["nonce"], "iat": now, "exp": now + 60, "iss": issuer, "aud": CLIENT_ID,
            "sub": user.to_string(), "name": name,
            claim("deployment_id"): "1",
            claim("version"): "1.3.0",
            claim("roles"): [format!("http://purl.imsglobal.org/vocab/lis/v2/membership#{role}")],
            claim("context"): { "id": course.to_string(), "title": format!("Course {course}") },
            claim("launch_presentation"): { "locale": self.language },
            claim("custom"): self.custom(Visit { user, link }),
        });
        if self.lists_members() {
            claims["https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"] =
                json!({ "context_memberships_url": self.service("memberships") });
        }
        let Some(id) = link else {
            let edited = self.editing.map(|id| &self.links[id]);
            claims[claim("message_type")] = "LtiDeepLinkingRequest".into();
            claims["https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"] = json!({
                "deep_link_return_url": format!("{issuer}/mod/lti/contentitem_return.php"),
                "accept_types": ["ltiResourceLink"],
                "data": "opaque",
                "title": edited.map_or("Organizer", |link| &link.title),
                "text": edited.map_or("", |link| &link.description),
            });
            return claims;
        };
        let Link { title, description, column, .. } = &self.links[id];
        claims[claim("message_type")] = "LtiResourceLinkRequest".into();
        claims[claim("resource_link")] =
            json!({ "id": id.to_string(), "title": title, "description": description });
        let named = column.filter(|id| !self.columns[*id].is_unnamed).map(|id| self.line_item(id));
        claims["https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"] =
            json!({ "lineitem": named, "lineitems": self.service("lineitems?type_id=1") });
        if let Some(user) = analysed {
            claims[claim("message_type")] = "LtiSubmissionReviewRequest".into();
            claims[claim("for_user")] = json!({ "user_id": user.to_string() });
        }
        claims
    }

    /// Makes a link of a deep link's answer. One with no line item loses its column.
    pub(super) fn accept(&mut self, claims: &Value) -> usize {
        let deep = |name| &claims[format!("https://purl.imsglobal.org/spec/lti-dl/claim/{name}")];
        let names = ["message_type", "version", "deployment_id"];
        assert_eq!(names.map(|it| &claims[claim(it)]), ["LtiDeepLinkingResponse", "1.3.0", "1"]);
        assert_eq!(
            [&claims["iss"], &claims["aud"], deep("data")],
            [CLIENT_ID, &self.issuer, "opaque"]
        );
        let [item] = &deep("content_items").as_array().unwrap()[..] else { panic!("{claims}") };
        let new = Link { course: COURSE, ..Link::default() };
        let id = self.editing.take().unwrap_or_else(|| self.add(new));
        let link = &mut self.links[id];
        link.title = text(&item["title"]);
        link.description = item["text"].as_str().unwrap_or_default().into();
        link.custom = item["custom"].clone();
        if !item["lineItem"]["scoreMaximum"].is_number() {
            link.column = None;
        } else if link.column.is_none() {
            self.renew_column(id);
        }
        id
    }
}
