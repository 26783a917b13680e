//! Opens a connection to a site. TLS is done here and not by awc, so that [`FramedConnection`] sees the
//! plain bytes.

use std::io;
use std::sync::Arc;

use rustls::pki_types::ServerName;
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use url::Url;

use super::framing::FramedConnection;
use super::proxy::Proxy;

#[derive(Debug, thiserror::Error)]
#[error("this machine has no root certificates")]
pub(super) struct NoRootCertificates;

#[derive(Clone)]
pub(super) struct Dialer {
    host: String,
    port: u16,
    security: TlsMode,
    proxy: Option<Proxy>,
}

#[derive(Clone)]
enum TlsMode {
    Plain,
    Tls(TlsConnector),
    LacksRoots,
}

impl Dialer {
    /// For HTTPS it trusts the machine's roots, or those in `SSL_CERT_FILE` and `SSL_CERT_DIR`.
    pub(super) fn new(site: &Url, proxy: Option<Proxy>) -> Self {
        Self {
            proxy,
            host: site.host_str().unwrap_or_default().to_owned(),
            port: site.port_or_known_default().unwrap_or_default(),
            security: match site.scheme() {
                "https" => tls_connector().map_or(TlsMode::LacksRoots, TlsMode::Tls),
                _ => TlsMode::Plain,
            },
        }
    }

    pub(super) async fn dial(self) -> io::Result<FramedConnection> {
        let host = self.host.trim_matches(['[', ']']);
        let socket = match (&self.proxy, &self.security) {
            (None, _) => TcpStream::connect((host, self.port)).await?,
            (Some(proxy), TlsMode::Plain) => proxy.connect().await?,
            (Some(proxy), _) => proxy.tunnel_to(&format!("{}:{}", self.host, self.port)).await?,
        };
        socket.set_nodelay(true)?;
        match self.security {
            TlsMode::Plain => Ok(FramedConnection::new(socket)),
            TlsMode::Tls(tls) => {
                let name = ServerName::try_from(host.to_owned()).map_err(io::Error::other)?;
                Ok(FramedConnection::new(tls.connect(name, socket).await?))
            }
            TlsMode::LacksRoots => Err(io::Error::other(NoRootCertificates)),
        }
    }
}

fn tls_connector() -> Option<TlsConnector> {
    let mut roots = rustls::RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    let roots = Some(roots).filter(|roots| !roots.is_empty())?;
    #[allow(deprecated, reason = "the post-quantum provider takes minutes to build")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let builder = rustls::ClientConfig::builder_with_provider(provider);
    let builder = builder.with_safe_default_protocol_versions().ok()?;
    Some(Arc::new(builder.with_root_certificates(roots).with_no_client_auth()).into())
}
