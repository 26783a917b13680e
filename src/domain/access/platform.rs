//! A site that launches Organizer by LTI, and the person in a launch.

use serde::{Deserialize, Serialize};
use url::Url;

use crate::domain::Student;

/// One registration of Organizer at a site.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(crate) struct Platform {
    /// The site's name for itself. A Moodle's is its address.
    pub issuer: String,
    /// The site's name for Organizer.
    pub client_id: String,
    pub deployment_ids: Vec<String>,
    pub auth_url: Url,
    pub token_url: Url,
    pub keys_url: Url,
}

impl Platform {
    pub(crate) fn is_plain_http(&self) -> bool {
        [&self.auth_url, &self.token_url, &self.keys_url].iter().any(|url| url.scheme() == "http")
    }
}

/// Whether `issuer` is the Moodle at `site`. Letter case in the host, a default port and a closing
/// slash make no difference.
pub(crate) fn is_same_site(issuer: &str, site: &Url) -> bool {
    Url::parse(issuer).is_ok_and(|issuer| {
        issuer.origin() == site.origin()
            && issuer.path().trim_end_matches('/') == site.path().trim_end_matches('/')
    })
}

/// The person in a launch.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Person {
    /// Scoped by the platform, so that it is nobody else's.
    pub id: String,
    /// The platform's own id.
    pub user_id: String,
    pub name: Option<String>,
    pub email: Option<String>,
}

impl From<Person> for Student {
    fn from(Person { id, user_id, name, email }: Person) -> Self {
        Self { id, external_id: Some(user_id), name, email }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_site_is_its_scheme_host_port_and_folder() {
        let site = Url::parse("https://example.edu/moodle/").unwrap();
        assert!(is_same_site("https://EXAMPLE.edu:443/moodle", &site));
        for other in ["https://example.edu", "https://example.edu/moodle2", "moodle"] {
            assert!(!is_same_site(other, &site), "{other}");
        }
        assert!(!is_same_site("http://example.edu/moodle", &site));
    }
}
