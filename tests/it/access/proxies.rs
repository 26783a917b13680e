//! Calls through the proxy that the environment names. These run the real binary.

use std::cell::RefCell;
use std::rc::Rc;

use serde_json::json;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

use super::https::secure_moodle;
use crate::support::{Model, School, text};

const LOGIN: &str = "school:p%40ss";
const CREDENTIALS: &str = "Basic c2Nob29sOnBAc3M=";

/// Passes everything on to one server, whichever host is asked for.
struct HttpProxy {
    address: String,
    /// The first line on each connection.
    requests: Rc<RefCell<Vec<String>>>,
}

impl HttpProxy {
    async fn before(url: &str) -> Self {
        let port = url::Url::parse(url).unwrap().port().unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let proxy =
            Self { address: listener.local_addr().unwrap().to_string(), requests: Rc::default() };
        let requests = proxy.requests.clone();
        actix::spawn(async move {
            while let Ok((socket, _)) = listener.accept().await {
                actix::spawn(relay(BufReader::new(socket), port, requests.clone()));
            }
        });
        proxy
    }

    fn url(&self, login: &str) -> String {
        format!("http://{login}@{}", self.address)
    }
}

async fn relay(
    mut client: BufReader<TcpStream>,
    port: u16,
    requests: Rc<RefCell<Vec<String>>>,
) -> std::io::Result<()> {
    let mut head = String::new();
    while client.read_line(&mut head).await? > 2 {}
    requests.borrow_mut().extend(head.lines().next().map(String::from));
    if !head.contains(CREDENTIALS) {
        client
            .write_all(b"HTTP/1.1 407 Who?\r\ncontent-length: 0\r\nconnection: close\r\n\r\n")
            .await?;
        return tokio::io::copy(&mut client, &mut tokio::io::sink()).await.map(drop);
    }
    let mut server = TcpStream::connect(("127.0.0.1", port)).await?;
    match head.starts_with("CONNECT ") {
        true => client.write_all(b"HTTP/1.0 200 Established\r\nvia: test\r\n\r\n").await?,
        false => server.write_all(head.as_bytes()).await?,
    }
    tokio::io::copy_bidirectional(&mut client, &mut server).await.map(drop)
}

#[actix::test]
async fn https_goes_through_a_tunnel_unless_no_proxy_names_the_host() {
    let (moodle, roots) = secure_moodle("127.0.0.1");
    let proxy = HttpProxy::before(&moodle.url).await;
    let school = School::new().with(&moodle);
    let roots = school.write("roots.pem", roots);
    let serve = async |login: &str, exempt: &str| {
        // An empty variable, as Compose passes on an unset one, hides nothing.
        let run = school.run(&[]).env("NO_PROXY", "").env("HTTPS_PROXY", "");
        let run = run.env("SSL_CERT_FILE", &roots).env("no_proxy", exempt);
        run.env("https_proxy", proxy.url(login)).serve().await
    };
    let with_port = url::Url::parse(&moodle.url).unwrap().authority().to_owned();
    for (exempt, is_proxied) in [
        ("example.edu, 127.0.0.0/8", false),
        (&with_port, false),
        ("example.edu,127.0.0.1:1", true),
    ] {
        let server = serve(LOGIN, exempt).await;
        server.reaches(&server.finish(json!({})).await, "exported").await;
        let first = proxy.requests.borrow().first().cloned();
        assert_eq!(first.is_some_and(|it| it.starts_with("CONNECT 127.0.0.1:")), is_proxied);
    }

    let server = serve("school:wrong-HUSH", "").await;
    let session = server.reaches(&server.finish(json!({})).await, "export_failed").await;
    let message = text(&session["exports"][0]["last_error"]["message"]);
    assert!(message.contains(&format!("the proxy {} wants a user", proxy.address)), "{message}");
    assert!(!message.contains("HUSH") && !server.stderr().contains("HUSH"));
}

#[actix::test]
async fn no_call_goes_round_a_proxy_whose_address_cannot_be_read() {
    let (moodle, roots) = secure_moodle("127.0.0.1");
    for (exempt, status, notes) in [("", "export_failed", 0), ("127.0.0.1", "exported", 1)] {
        let school = School::new().with(&moodle);
        let run = school.run(&[]).env("SSL_CERT_FILE", school.write("roots.pem", &roots));
        let server =
            run.env("HTTPS_PROXY", "no HUSH address").env("NO_PROXY", exempt).serve().await;
        let session = server.reaches(&server.finish(json!({})).await, status).await.to_string();
        assert_eq!(session.contains("the proxy in HTTPS_PROXY cannot be used"), notes == 0);
        assert!(moodle.notes().len() == notes && !session.contains("HUSH"), "{session}");
    }
}

#[actix::test]
async fn plain_http_is_forwarded_but_never_to_loopback() {
    let model = Model::up();
    let (school, proxy) = (School::new().taught_by(&model), HttpProxy::before(&model.url).await);
    let local = school.run(&[]).env("http_proxy", proxy.url(LOGIN)).serve().await;
    local.first_turn().await.ok();
    assert!(proxy.requests.take().is_empty());
    drop(local);

    // Only the test's proxy knows that name.
    let school = school.set("model.url", "http://model.invalid:81/v1");
    let remote = school.run(&[]).env("http_proxy", proxy.url(LOGIN)).serve().await;
    remote.first_turn().await.ok();
    let requests = proxy.requests.take();
    assert!(
        !requests.is_empty() && requests.iter().all(|it| it.contains(" http://model.invalid:81/")),
        "{requests:?}"
    );
    drop(remote);

    let refused = school.run(&[]).env("http_proxy", proxy.url("school:wrong")).serve().await;
    let refusal = refused.first_turn().await;
    assert!(refusal.status == 502 && refusal.text.contains("(407)"), "{}", refusal.text);
}

#[actix::test]
async fn doctor_names_a_proxy_and_fails_for_one_that_it_cannot_use() {
    let school = School::new();
    let doctor = |proxy| school.run(&["doctor"]).env("HTTPS_PROXY", proxy).output();
    let printed = doctor("http://school:HUSH@127.0.0.1:3128").await.ok();
    assert!(printed.contains("127.0.0.1:3128") && !printed.contains("HUSH"), "{printed}");
    for unusable in [
        "socks5://127.0.0.1:1080",
        "not an address",
        "http://school:P@HUSH#1@127.0.0.1:3128",
        "http://HUSH:2024/x@127.0.0.1:3128",
        "http://school:p@HUSH@127.0.0.1:3128",
    ] {
        let output = doctor(unusable).await;
        assert!(
            !output.status.success() && output.stdout.contains("HTTPS_PROXY is no address"),
            "{output:?}"
        );
        assert!(!output.stdout.contains("HUSH"), "{output:?}");
    }
}
