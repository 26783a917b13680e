//! A stand-in for Moodle's side of LTI, which signs real tokens and checks Organizer's. Its web
//! services are those of the stand-in Moodle, at the same address.

mod gradebook;
mod people;
mod services;
pub(crate) mod signing;
mod site;

use std::sync::{Mutex, MutexGuard};

use actix_web::http::StatusCode;
use actix_web::web::{Bytes, Data};
use actix_web::{HttpRequest, HttpResponse};
use awc::http::Method;
use serde_json::{Value, json};
use url::{Url, form_urlencoded};

pub(crate) use gradebook::{Grade, ScoreFault};
pub(crate) use people::{Role, TEACHER};
use services::MEMBERS_SCOPE;
pub(crate) use site::{CLIENT_ID, Link, claim};
use site::{Form, Site, Visit};

use super::loopback::Loopback;
use super::{Api, Moodle, Reply, School, text, until};

pub(crate) struct Platform {
    pub issuer: String,
    pub moodle: Moodle,
    state: Data<(Mutex<Site>, String)>,
    _server: Loopback,
}

/// A login that the platform has answered. A test may change any of it before it is posted.
#[derive(Clone)]
pub(crate) struct Attempt {
    pub claims: Value,
    pub state: String,
    pub cookie: String,
    pub tool: Api,
}

impl Platform {
    pub(crate) fn up() -> Self {
        Self::at("127.0.0.1")
    }

    /// To a browser, `localhost` is another site than Organizer's.
    pub(crate) fn at(host: &str) -> Self {
        let moodle = Moodle::up();
        let state = Data::new((Mutex::<Site>::default(), moodle.url.clone()));
        let server = Loopback::serve(&state, serve);
        let issuer = format!("http://{host}:{}/moodle", server.address.port());
        state.0.lock().unwrap().issuer = issuer.clone();
        Self { issuer, moodle, state, _server: server }
    }

    pub(crate) fn site(&self) -> MutexGuard<'_, Site> {
        self.state.0.lock().unwrap()
    }

    /// An address from `organizer lti invite`, for the server at `tool`.
    pub(crate) async fn invitation(school: &School, tool: &Api) -> String {
        let school = school.set("listen", &tool.address.to_string());
        school.run(&["lti", "invite"]).output().await.ok().trim().into()
    }

    /// Opens an invitation as Moodle's admin page does.
    pub(crate) async fn register(&self, tool: &Api, invitation: &str) -> Reply {
        let url = registration_url(&self.issuer, invitation);
        Api::anonymous(tool.address).get(&url[url::Position::BeforePath..]).await
    }

    /// With no link, the user is adding one.
    pub(crate) async fn log_in(&self, tool: &Api, user: u64, link: Option<usize>) -> Attempt {
        self.try_log_in(tool, user, link).await.unwrap()
    }

    /// Fails where the tool gives no answer, or is in trouble.
    pub(crate) async fn try_log_in(
        &self,
        tool: &Api,
        user: u64,
        link: Option<usize>,
    ) -> Result<Attempt, String> {
        let (tool, form) = (Api::anonymous(tool.address), self.site().login(Visit { user, link }));
        let reply = tool.try_send(Method::POST, "/lti/login", encode(form).into()).await?;
        if reply.status >= 500 {
            return Err(reply.text);
        }
        assert_eq!(reply.status, 302, "{}", reply.text);
        let asked = Url::parse(reply.header("location").unwrap()).unwrap();
        assert!(asked.as_str().starts_with(&format!("{}/mod/lti/auth.php?", self.issuer)));
        let asked: Form = asked.query_pairs().into_owned().collect();
        let cookie = reply.header("set-cookie").unwrap().into();
        let claims = self.site().authorize(&asked);
        Ok(Attempt { claims, state: asked["state"].clone(), cookie, tool })
    }

    /// Takes a deep link's answer, and returns the new link.
    pub(crate) async fn accept(&self, jwt: &str) -> usize {
        accept(&self.state.0, jwt).await
    }
}

impl Attempt {
    pub(crate) async fn post(&self) -> Reply {
        self.post_token(&signing::FIRST_KEY.sign(&self.claims)).await
    }

    pub(crate) async fn post_token(&self, token: &str) -> Reply {
        self.try_post_token(token).await.unwrap()
    }

    /// Fails where no whole reply comes.
    pub(crate) async fn try_post_token(&self, token: &str) -> Result<Reply, String> {
        let form = encode([("id_token", token), ("state", &self.state)]);
        let browser = self.tool.with("cookie", self.cookie.split(';').next().unwrap());
        browser.try_send(Method::POST, "/lti/launch", form.into()).await
    }

    /// The ticket for the page at which the launch must arrive.
    pub(crate) async fn arrive(&self, page: &str) -> String {
        let reply = self.post().await;
        assert_eq!(reply.status, 303, "{}", reply.text);
        let url = Url::parse(reply.header("location").unwrap()).unwrap();
        assert_eq!((url.path(), url.query()), (page, None));
        url.fragment().unwrap().into()
    }
}

fn encode<V: AsRef<str>>(form: impl IntoIterator<Item = (&'static str, V)>) -> String {
    form_urlencoded::Serializer::new(String::new()).extend_pairs(form).finish()
}

fn registration_url(issuer: &str, invitation: &str) -> Url {
    let described_at = format!("{issuer}/mod/lti/openid-configuration.php");
    let added = [("openid_configuration", &*described_at), ("registration_token", "granted")];
    Url::parse_with_params(invitation, added).unwrap()
}

/// The claims of a token that the tool has signed.
async fn verify(site: &Mutex<Site>, token: &str) -> Value {
    let (kept, url) = {
        let site = site.lock().unwrap();
        (site.tool_keys.clone(), text(&site.tool["jwks_uri"]))
    };
    let keys = match kept {
        Some(keys) => keys,
        None => signing::fetch_keys(&url).await,
    };
    signing::verify(token, &keys)
}

async fn accept(site: &Mutex<Site>, jwt: &str) -> usize {
    let claims = verify(site, jwt).await;
    site.lock().unwrap().accept(&claims)
}

async fn serve(
    state: Data<(Mutex<Site>, String)>,
    request: HttpRequest,
    body: Bytes,
) -> HttpResponse {
    let site = || state.0.lock().unwrap();
    let pairs = [request.query_string().as_bytes(), &body].map(form_urlencoded::parse);
    let form: Form = pairs.into_iter().flat_map(|pairs| pairs.into_owned()).collect();
    let (issuer, outage) = {
        let site = site();
        (site.issuer.clone(), site.outage)
    };
    let header = |name| request.headers().get(name).map_or("", |value| value.to_str().unwrap());
    let bearer = header("authorization").trim_start_matches("Bearer ");
    let path = request.path().trim_start_matches("/moodle/").trim_start_matches("mod/lti/");
    let status = |status| HttpResponse::build(StatusCode::from_u16(status).unwrap());
    match path.split('/').collect::<Vec<_>>()[..] {
        ["webservice", ..] => {
            let asked = awc::Client::default().post(format!("{}/{path}", state.1)).send_body(body);
            let mut reply = asked.await.unwrap();
            status(reply.status().as_u16()).body(reply.body().await.unwrap())
        }
        ["openid-configuration.php"] => {
            let own = format!("http://{}/moodle/mod/lti", header("host"));
            status(200).json(json!({
                "issuer": issuer,
                "authorization_endpoint": format!("{own}/auth.php"),
                "token_endpoint": format!("{own}/token.php"),
                "jwks_uri": format!("{own}/certs.php"),
                "registration_endpoint": format!("{own}/openid-registration.php"),
            }))
        }
        ["openid-registration.php"] if bearer != "granted" => {
            status(401).body("token_already_used")
        }
        ["openid-registration.php"] => {
            site().tool = serde_json::from_slice(&body).unwrap();
            let tool = "https://purl.imsglobal.org/spec/lti-tool-configuration";
            status(200).json(json!({ "client_id": CLIENT_ID, tool: { "deployment_id": "1" } }))
        }
        ["certs.php"] => {
            let mut site = site();
            site.key_fetches += 1;
            status(200).json(json!({ "keys": [{ "kty": "EC" }, site.key.public()] }))
        }
        ["token.php"] | ["services.php", ..] if outage.is_some() => {
            site().faults_met += 1;
            until("the hang to end", async || (!site().hangs).then_some(())).await;
            status(outage.unwrap()).body("<!DOCTYPE html>")
        }
        ["token.php"] => {
            let claims = verify(&state.0, &form["client_assertion"]).await;
            let audience = format!("{issuer}/mod/lti/token.php");
            assert_eq!(
                ["iss", "sub", "aud"].map(|it| &claims[it]),
                [CLIENT_ID, CLIENT_ID, &audience]
            );
            assert_eq!(form["grant_type"], "client_credentials");
            if form["scope"].contains(MEMBERS_SCOPE) && !site().lists_members() {
                return status(400).json(json!({ "error": "invalid_scope" }));
            }
            let token = text(&claims["jti"]);
            site().access_tokens.insert(token.clone(), form["scope"].clone());
            status(200).content_type("text/html").body(json!({ "access_token": token }).to_string())
        }
        ["services.php", ref rest @ ..] => {
            services::answer(&mut site(), (rest, &form), &request, &body)
        }
        ["contentitem_return.php"] => {
            page(&format!("<p id=added>Link {}</p>", accept(&state.0, &form["JWT"]).await))
        }
        _ => browse(&mut site(), path, &form),
    }
}

/// The pages that only a browser opens.
fn browse(site: &mut Site, path: &str, form: &Form) -> HttpResponse {
    let frame = |url: &str| {
        let listen = "onmessage = (event) => (document.title = event.data.subject)";
        let style = "display:block;width:100%;height:100vh;border:0";
        page(&format!("<script>{listen}</script><iframe style='{style}' src='{url}'></iframe>"))
    };
    match path {
        "toolconfigure.php" => frame(registration_url(&site.issuer, &form["url"]).as_str()),
        "view.php" => frame(&format!("launch.php?{}", encode(form.get("id").map(|id| ("id", id))))),
        "launch.php" => {
            let link = form.get("id").map(|id| id.parse().unwrap());
            let login = site.login(Visit { user: site.signed_in, link });
            post_at_once(&text(&site.tool["initiate_login_uri"]), login)
        }
        "auth.php" => {
            let token = site.forges_with.unwrap_or(site.key).sign(&site.authorize(form));
            let fields = vec![("id_token", token), ("state", form["state"].clone())];
            post_at_once(&form["redirect_uri"], fields)
        }
        _ => HttpResponse::NotFound().finish(),
    }
}

fn post_at_once(url: &str, fields: Vec<(&str, String)>) -> HttpResponse {
    let input = |(name, value)| format!("<input type=hidden name={name} value='{value}'>");
    let inputs: String = fields.into_iter().map(input).collect();
    page(&format!(
        "<form method=post action='{url}'>{inputs}</form><script>document.forms[0].submit()</script>"
    ))
}

fn page(body: &str) -> HttpResponse {
    let head =
        "<!DOCTYPE html><meta name=viewport content='width=device-width'><body style=margin:0>";
    HttpResponse::Ok().content_type("text/html").body(format!("{head}{body}"))
}
