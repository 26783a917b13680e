//! Delivery over HTTPS. The roots come from the environment, so these run the real binary.

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, IsCa, KeyPair};
use serde_json::{Value, json};

use crate::support::{Moodle, School, text, until};

fn authority() -> CertifiedIssuer<'static, KeyPair> {
    let mut params = CertificateParams::default();
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    params.distinguished_name.push(rcgen::DnType::CommonName, uuid::Uuid::now_v7().to_string());
    CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap()
}

/// A Moodle whose certificate is for `host`, and the PEM of the private CA that signed it.
pub(super) fn secure_moodle(host: &str) -> (Moodle, String) {
    let (authority, key) = (authority(), KeyPair::generate().unwrap());
    let certificate =
        CertificateParams::new([host.to_owned()]).unwrap().signed_by(&key, &authority);
    let key = key.serialize_der().try_into().unwrap();
    #[allow(deprecated, reason = "ring is the only provider that is built")]
    let tls = rustls::ServerConfig::builder().with_no_client_auth();
    let mut moodle = Moodle::down();
    moodle.come_up(Some(tls.with_single_cert(vec![certificate.unwrap().into()], key).unwrap()));
    (moodle, authority.pem())
}

/// A session's queue row after its first attempt, by a server that trusts `roots` alone.
async fn first_attempt(moodle: &Moodle, roots: &str) -> Value {
    let school = School::new().with(moodle);
    std::fs::write(school.path("roots.pem"), roots).unwrap();
    let server = school.run(&[]).env("SSL_CERT_FILE", school.path("roots.pem")).serve().await;
    let id = server.finish(json!({})).await;
    let ended = async || Some(server.session(&id).await).filter(|s| s["status"] != "completed");
    let mut session = until("the first attempt", ended).await;
    server.get("/healthz").await.ok();
    assert!(!server.kill().await.stderr.contains("panic"));
    session["exports"][0].take()
}

#[actix::test]
async fn a_private_ca_is_trusted_through_ssl_cert_file() {
    let (moodle, roots) = secure_moodle("127.0.0.1");
    assert_eq!(first_attempt(&moodle, &roots).await["status"], "delivered");
    assert_eq!(moodle.notes().len(), 1);
}

#[actix::test]
async fn an_untrusted_certificate_or_no_roots_at_all_names_the_remedy() {
    let (moodle, _) = secure_moodle("127.0.0.1");
    let (misnamed, its_roots) = secure_moodle("other.example.edu");
    for (moodle, roots, cause) in [
        (&moodle, authority().pem(), "is not trusted"),
        (&misnamed, its_roots, "is not trusted"),
        (&moodle, String::new(), "no root certificates"),
    ] {
        let message = text(&first_attempt(moodle, &roots).await["last_error"]["message"]);
        assert!(message.contains(cause) && message.contains("SSL_CERT_FILE"), "{message}");
        assert_eq!(moodle.notes().len(), 0);
    }
}
