//! A PostgreSQL URL, which may hold a password.
//!
//! libpq takes forms that are no URL to a URL parser, such as several hosts or none, so this
//! works on the text.

use secrecy::{ExposeSecret, SecretString};

use crate::domain::{Error, Result, phrase};

#[derive(Debug, Clone)]
pub(crate) struct DatabaseUrl(SecretString);

impl DatabaseUrl {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let is_postgres = text.starts_with("postgres://") || text.starts_with("postgresql://");
        is_postgres.then(|| Self(text.into()))
    }

    /// The URL for libpq, with each of `defaults` that it does not set itself.
    pub(crate) fn expose_with(&self, defaults: &[(&str, &str)]) -> String {
        let mut url = self.0.expose_secret().to_owned();
        let mut separator = match self.query() {
            None => "?",
            Some(query) if query.is_empty() || query.ends_with('&') => "",
            Some(_) => "&",
        };
        for (name, value) in defaults.iter().filter(|(name, _)| self.parameter(name).is_none()) {
            url.push_str(&format!("{separator}{name}={value}"));
            separator = "&";
        }
        url
    }

    /// Fails for a URL that asks for TLS, in a build that has none.
    pub(crate) fn check_tls(&self) -> Result<()> {
        match self.requires_tls() && !cfg!(feature = "postgres-tls") {
            true => Err(Error::invalid(phrase!("database-needs-tls"))),
            false => Ok(()),
        }
    }

    fn requires_tls(&self) -> bool {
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
    /// splits a password at an unescaped `@` or `/`. A plain password is never quoted alone, and
    /// masking it would give it away where it is also the user's name.
    pub(crate) fn scrub(&self, message: &str) -> String {
        let secrets = self.password().into_iter().chain(self.secret_parameters());
        let secrets = secrets.filter(|secret| secret.contains(['@', '/', '%', ' ', '=', '&']));
        let message = message.replace(self.0.expose_secret(), &self.masked());
        let pieces = secrets.flat_map(|secret| secret.split(['@', '/', ':', '?', '&', '=']));
        let pieces = pieces.filter(|piece| !piece.is_empty());
        pieces.fold(message, |text, piece| text.replace(piece, "***"))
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

    /// To libpq, a `?` before the end of the credentials is a part of them.
    fn query(&self) -> Option<&str> {
        let (_, rest) = self.0.expose_secret().split_once("://")?;
        let after_credentials = rest.split_once('@').filter(|(before, _)| !before.contains('/'));
        Some(after_credentials.map_or(rest, |(_, after)| after).split_once('?')?.1)
    }

    fn parameter(&self, name: &str) -> Option<&str> {
        let mut pairs = self.query()?.split('&').filter_map(|pair| pair.split_once('='));
        pairs.find_map(|(key, value)| (key == name).then_some(value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn defaults_join_the_query_wherever_it_begins() {
        for (url, expected) in [
            ("postgres://u:p?w@h/db", "postgres://u:p?w@h/db?a=1&b=2"),
            ("postgres://h/db?", "postgres://h/db?a=1&b=2"),
            ("postgres://h/db?a=0&user=x@y", "postgres://h/db?a=0&user=x@y&b=2"),
        ] {
            assert_eq!(
                DatabaseUrl::parse(url).unwrap().expose_with(&[("a", "1"), ("b", "2")]),
                expected
            );
        }
        assert!(
            DatabaseUrl::parse("postgres://u:p?w@h/db?sslmode=require").unwrap().requires_tls()
        );
    }
}
