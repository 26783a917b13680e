//! An address that may hold a credential: a chat tool's webhook has one in its path.

use std::fmt;

use url::Url;

#[derive(Clone)]
pub(crate) struct SecretUrl(pub(super) Url);

impl SecretUrl {
    pub(crate) fn expose(&self) -> &Url {
        &self.0
    }

    /// The scheme, the host and the port: what a log, an error or a timeline may hold.
    pub(crate) fn site(&self) -> String {
        let port = self.0.port().map(|port| format!(":{port}")).unwrap_or_default();
        format!("{}://{}{port}", self.0.scheme(), self.0.host_str().unwrap_or_default())
    }

    /// The site, with `***` where the address has more.
    pub(super) fn masked(&self) -> String {
        let site = self.site();
        match self.0.as_str().trim_end_matches('/') == site {
            true => site,
            false => site + "/***",
        }
    }
}

impl fmt::Debug for SecretUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.masked())
    }
}
