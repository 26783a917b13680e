//! A PostgreSQL URL, which may hold a password.
//!
//! libpq takes forms that are no URL to a URL parser, such as several hosts or none, so this
//! works on the text.

use secrecy::{ExposeSecret, SecretString};

#[derive(Debug, Clone)]
pub(crate) struct DatabaseUrl(SecretString);

impl DatabaseUrl {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let is_postgres = text.starts_with("postgres://") || text.starts_with("postgresql://");
        is_postgres.then(|| Self(text.into()))
    }

    /// The URL for libpq, with each of `defaults` that it does not set itself.
    pub(crate) fn expose_with(&self, defaults: &[(&str, &str)]) -> String {
        let mut url = self.0.expose_secret().to_owned();
        for (name, value) in defaults {
            if self.parameter(name).is_none() {
                url.push(if url.contains('?') { '&' } else { '?' });
                url.push_str(&format!("{name}={value}"));
            }
        }
        url
    }

    pub(crate) fn requires_tls(&self) -> bool {
        let mode = self.parameter("sslmode");
        matches!(mode, Some("require" | "verify-ca" | "verify-full"))
            || self.parameter("ssl") == Some("true")
    }

    /// The URL as it may be shown.
    pub(crate) fn masked(&self) -> String {
        let mut url = self.0.expose_secret().to_owned();
        for secret in self.secret_parameters() {
            url = url.replace(&format!("password={secret}"), "password=***");
        }
        match self.password() {
            Some(password) => url.replacen(&format!(":{password}@"), ":***@", 1),
            None => url,
        }
    }

    /// `message` without the password. libpq quotes the parts of a URL that it cannot read, and
    /// splits a password at an unescaped `@`, `/` or `:`.
    pub(crate) fn scrub(&self, message: &str) -> String {
        let secrets = self.password().into_iter().chain(self.secret_parameters());
        let pieces = secrets.flat_map(|secret| secret.split(['@', '/', ':', '?', '&', '=']));
        let pieces = pieces.filter(|piece| !piece.is_empty());
        pieces.fold(message.to_owned(), |text, piece| text.replace(piece, "***"))
    }

    fn password(&self) -> Option<&str> {
        let (_, rest) = self.0.expose_secret().split_once("://")?;
        let (credentials, _) = rest.rsplit_once('@')?;
        let (_, password) = credentials.split_once(':')?;
        Some(password)
    }

    fn secret_parameters(&self) -> impl Iterator<Item = &str> {
        let names = ["password", "sslpassword"];
        names.into_iter().filter_map(|name| self.parameter(name))
    }

    fn parameter(&self, name: &str) -> Option<&str> {
        let (_, query) = self.0.expose_secret().split_once('?')?;
        let mut pairs = query.split('&').filter_map(|pair| pair.split_once('='));
        pairs.find_map(|(key, value)| (key == name).then_some(value))
    }
}
