//! The proxy that the environment names for a site.

use std::io;

use hyper_util::client::proxy::matcher::Matcher;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use url::{Host, Url};

const LARGEST_HEAD: u64 = 64 << 10;

#[derive(Clone)]
pub(super) struct Proxy {
    /// Its host and port, without the user and the password.
    address: String,
    is_usable: bool,
    /// The value of `Proxy-Authorization`.
    pub credentials: Option<String>,
}

/// Each proxy variable that is set, with its host and port. `None` where Organizer cannot use it.
pub(crate) fn proxy_variables() -> impl Iterator<Item = (String, Option<String>)> {
    let names = ["https_proxy", "http_proxy", "all_proxy"];
    names
        .into_iter()
        .flat_map(variable)
        .map(|(name, value)| (name, Proxy::parse(&value).map(|proxy| proxy.address)))
}

/// Its name and value, in upper and then in lower case, where it is set.
fn variable(name: &str) -> impl Iterator<Item = (String, String)> + use<> {
    [name.to_uppercase(), name.into()].into_iter().filter_map(|name| {
        let value = std::env::var(&name).ok().filter(|value| !value.is_empty())?;
        Some((name, value))
    })
}

/// Whether `NO_PROXY` names the site. The matcher knows neither `*.example.edu` nor `host:port`.
fn is_exempt(site: &Url, hosts: &str) -> bool {
    let port = format!(":{}", site.port_or_known_default().unwrap_or_default());
    let hosts = hosts.split([',', ' ']).map(|host| {
        let host = host.strip_prefix("*.").unwrap_or(host);
        host.strip_suffix(&port).filter(|host| !host.contains(':')).unwrap_or(host)
    });
    let matcher = Matcher::builder().all("http://any.invalid").no(Vec::from_iter(hosts).join(","));
    let origin = site.origin().ascii_serialization().parse();
    origin.is_ok_and(|origin| matcher.build_lossy().intercept(&origin).is_none())
}

impl Proxy {
    /// From `HTTPS_PROXY`, `HTTP_PROXY`, `ALL_PROXY` and `NO_PROXY`, in either case. Plain HTTP to
    /// loopback has none: the proxy's loopback is another machine's, and would get the words unencrypted.
    pub(super) fn of(site: &Url) -> Option<Self> {
        let is_loopback = match site.host()? {
            Host::Domain(name) => name == "localhost" || name.ends_with(".localhost"),
            Host::Ipv4(address) => address.is_loopback() || address.is_unspecified(),
            Host::Ipv6(address) => address.to_canonical().is_loopback(),
        };
        let exempt = variable("no_proxy").next().map(|(_, hosts)| hosts).unwrap_or_default();
        if (is_loopback && site.scheme() == "http") || is_exempt(site, &exempt) {
            return None;
        }
        let own = variable(&format!("{}_proxy", site.scheme()));
        own.chain(variable("all_proxy")).next().map(|(name, value)| Self::read(&name, &value))
    }

    /// A value that cannot be used gives a proxy that fails each call, so that none goes round it.
    fn read(name: &str, value: &str) -> Self {
        let unusable =
            || Self { address: format!("in {name}"), is_usable: false, credentials: None };
        Self::parse(value).unwrap_or_else(unusable)
    }

    fn parse(value: &str) -> Option<Self> {
        // A bare sign would end the login early, and part of the password would pass for the host.
        let after_scheme = value.split_once("://").map_or(value, |(_, rest)| rest);
        if after_scheme
            .rsplit_once('@')
            .is_some_and(|(login, _)| login.contains(['/', '?', '#', '@']))
        {
            return None;
        }
        let matcher = Matcher::builder().all(value).build_lossy();
        let proxy = matcher.intercept(&"https://any.invalid".parse().ok()?)?;
        let uri = Some(proxy.uri()).filter(|uri| uri.scheme_str() == Some("http"))?;
        Some(Self {
            address: format!("{}:{}", uri.host()?, uri.port_u16().unwrap_or(80)),
            is_usable: true,
            credentials: proxy.basic_auth().and_then(|it| it.to_str().ok()).map(Into::into),
        })
    }

    pub(super) async fn connect(&self) -> io::Result<TcpStream> {
        if !self.is_usable {
            return Err(self.error(
                "cannot be used; write it as http://user:password@host:port, with % codes for signs in the password",
            ));
        }
        let socket = TcpStream::connect(&self.address).await;
        socket.map_err(|cause| self.error(&format!("cannot be reached: {cause}")))
    }

    /// A connection on which the proxy only passes bytes on, so that TLS ends at the site.
    pub(super) async fn tunnel_to(&self, authority: &str) -> io::Result<TcpStream> {
        let mut socket = self.connect().await?;
        let login = self.credentials.as_ref().map(|it| format!("Proxy-Authorization: {it}\r\n"));
        let login = login.unwrap_or_default();
        let request = format!("CONNECT {authority} HTTP/1.1\r\nHost: {authority}\r\n{login}\r\n");
        socket.write_all(request.as_bytes()).await?;

        // The site is silent until TLS begins, so nothing of its own is read here.
        let mut head = BufReader::new((&mut socket).take(LARGEST_HEAD)).lines();
        let first = head.next_line().await?.unwrap_or_default();
        match first.split(' ').nth(1).and_then(|status| status.parse().ok()) {
            Some(200..300) => {}
            Some(status) => return Err(self.refusal(status)),
            None => return Err(self.error("did not answer in HTTP")),
        }
        while head.next_line().await?.is_some_and(|line| !line.is_empty()) {}
        Ok(socket)
    }

    pub(super) fn refusal(&self, status: u16) -> io::Error {
        match status {
            401 | 407 => {
                self.error(&format!("wants a user and a password that it knows ({status})"))
            }
            _ => self.error(&format!("did not pass the connection on ({status})")),
        }
    }

    fn error(&self, trouble: &str) -> io::Error {
        io::Error::other(format!("the proxy {} {trouble}", self.address))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_proxy_is_read_as_people_write_it() {
        let site = "https://moodle.example.edu/course".parse().unwrap();
        for hosts in
            ["*", "*.example.edu", ".example.edu", "a b example.edu", "moodle.example.edu:443"]
        {
            assert!(is_exempt(&site, hosts), "{hosts}");
        }
        for hosts in ["", "*.ample.edu", "moodle.example.edu:8443", "10.0.0.0/8"] {
            assert!(!is_exempt(&site, hosts), "{hosts}");
        }
    }
}
