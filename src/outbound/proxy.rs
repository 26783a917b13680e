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
    is_http: bool,
    /// The value of `Proxy-Authorization`.
    pub credentials: Option<String>,
}

/// Each proxy variable that is set, with its host and port. `None` where Organizer cannot use it.
pub(crate) fn proxy_variables() -> impl Iterator<Item = (String, Option<String>)> {
    let names = ["https_proxy", "http_proxy", "all_proxy"];
    names.into_iter().flat_map(variable).map(|(name, value)| {
        let proxy =
            Proxy::matched(&Matcher::builder().all(value).build_lossy(), "https://any.invalid");
        (name, proxy.filter(|proxy| proxy.is_http).map(|proxy| proxy.address))
    })
}

/// Its name and value, in upper and then in lower case, where it is set.
fn variable(name: &str) -> impl Iterator<Item = (String, String)> + use<> {
    [name.to_uppercase(), name.into()].into_iter().filter_map(|name| {
        let value = std::env::var(&name).ok().filter(|value| !value.is_empty())?;
        Some((name, value))
    })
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
        if is_loopback && site.scheme() == "http" {
            return None;
        }
        let origin = site.origin().ascii_serialization();
        Self::matched(&Matcher::from_env(), &origin).or_else(|| Self::unreadable(site, &origin))
    }

    /// The matcher passes over a value that it cannot read, and the call would go round the proxy.
    /// This one fails each call instead, and names the variable.
    fn unreadable(site: &Url, origin: &str) -> Option<Self> {
        let (name, _) =
            variable(&format!("{}_proxy", site.scheme())).chain(variable("all_proxy")).next()?;
        let exempt = variable("no_proxy").next().map(|(_, hosts)| hosts).unwrap_or_default();
        let unless_exempt = Matcher::builder().all("http://any.invalid").no(exempt).build_lossy();
        Self::matched(&unless_exempt, origin)?;
        Some(Self { address: format!("in {name}"), is_http: false, credentials: None })
    }

    fn matched(matcher: &Matcher, origin: &str) -> Option<Self> {
        let proxy = matcher.intercept(&origin.parse().ok()?)?;
        let uri = proxy.uri();
        Some(Self {
            address: format!("{}:{}", uri.host()?, uri.port_u16().unwrap_or(80)),
            is_http: uri.scheme_str() == Some("http"),
            credentials: proxy.basic_auth().and_then(|it| it.to_str().ok()).map(Into::into),
        })
    }

    pub(super) async fn connect(&self) -> io::Result<TcpStream> {
        if !self.is_http {
            return Err(self.error("cannot be used; write it as http://user:password@host:port"));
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
