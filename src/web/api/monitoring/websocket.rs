//! `/v1/admin/ws`: snapshots, events and alerts, as JSON text frames.
//!
//! Nothing waits for a client. One that stops reading falls behind the Monitor's news, or fills its
//! socket, and either ends its connection.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use actix_web::HttpRequest;
use actix_web::web::{Data, Payload};
use actix_ws::{CloseCode, Closed, Message, MessageStream, Session};
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep, sleep_until, timeout};

use crate::app::Organizer;
use crate::app::requests::{MonitorFeed, WatchMonitor};
use crate::domain::lenient::field;
use crate::domain::{Error, ErrorCode, Locale, phrase};
use crate::monitor::{
    AlertNotification, MonitorState, MonitorSubscription, MonitorUpdate, Snapshot,
};
use crate::web::api::request::ApiRequest;
use crate::web::error::ApiResult;

/// A snapshot comes at least this often, so a client that hears nothing knows that it is cut off.
const HEARTBEAT: Duration = Duration::from_secs(5);

const LONGEST_SEND: Duration = Duration::from_secs(5);

/// With the three seconds for which a key is trusted, a revocation takes under five.
const KEY_CHECK: Duration = Duration::from_secs(1);

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum WebsocketMessage<'a> {
    Snapshot(&'a Snapshot),
    Alert(&'a AlertNotification),
}

#[derive(Deserialize)]
struct FeedQuery {
    /// A browser lets no page choose a websocket's `Accept-Language`.
    #[serde(default, deserialize_with = "field::locale")]
    locale: Option<Locale>,
}

pub(crate) async fn connect(request: ApiRequest, body: Payload) -> ApiResult {
    let MonitorFeed { view, changes } = request.ask(WatchMonitor).await?;
    let FeedQuery { locale } = request.query()?;
    let locale = locale.unwrap_or(request.caller.language_or(request.organizer.config().locale));
    let (response, session, incoming) = actix_ws::handle(&request.http, body)
        .map_err(|_| Error::invalid(phrase!("websocket-only")))?;
    let stopping = request.organizer.shutdown_guard().told();
    let feed =
        WebsocketFeed { organizer: request.organizer, locale, session: session.clone(), view };
    actix::spawn(async move {
        let code = tokio::select! {
            Err(Closed) = feed.run(changes) => CloseCode::Again,
            () = answer_pings(incoming, session.clone()) => CloseCode::Normal,
            () = credential_ends(&request.http) => CloseCode::Policy,
            () = stopping => CloseCode::Away,
        };
        let _ = timeout(LONGEST_SEND, session.close(Some(code.into()))).await;
    });
    Ok(response)
}

struct WebsocketFeed {
    organizer: Data<Organizer>,
    locale: Locale,
    session: Session,
    view: Arc<MonitorState>,
}

impl WebsocketFeed {
    async fn run(mut self, mut changes: MonitorSubscription) -> Result<Infallible, Closed> {
        let (mut sent, mut beat) = (None, Instant::now());
        loop {
            let snapshot = Snapshot::new(&self.view, self.organizer.config(), self.locale);
            if sent.as_ref() != Some(&snapshot) || Instant::now() >= beat {
                self.send_frame(WebsocketMessage::Snapshot(&snapshot)).await?;
                (sent, beat) = (Some(snapshot), Instant::now() + HEARTBEAT);
            }
            tokio::select! {
                biased;
                news = changes.news.recv() => self.tell(&*news.map_err(|_| Closed)?).await?,
                changed = changes.views.changed() => changed.map_err(|_| Closed)?,
                () = sleep_until(beat) => {}
            }
            let latest = changes.views.borrow_and_update();
            if latest.as_of > self.view.as_of {
                self.view = latest.clone();
            }
        }
    }

    async fn tell(&mut self, news: &MonitorUpdate) -> Result<(), Closed> {
        for event in &news.events {
            self.send(event).await?;
        }
        for (transition, view) in &news.alerts {
            let notice =
                AlertNotification::new(*transition, view, self.organizer.config(), self.locale);
            self.send_frame(WebsocketMessage::Alert(&notice)).await?;
        }
        Ok(())
    }

    async fn send_frame(&mut self, frame: WebsocketMessage<'_>) -> Result<(), Closed> {
        self.send(&serde_json::to_string(&frame).map_err(|_| Closed)?).await
    }

    async fn send(&mut self, text: &str) -> Result<(), Closed> {
        timeout(LONGEST_SEND, self.session.text(text)).await.map_err(|_| Closed)?
    }
}

/// Resolves when the client has gone.
async fn answer_pings(mut incoming: MessageStream, mut session: Session) {
    while let Some(Ok(message)) = incoming.recv().await {
        match message {
            Message::Ping(bytes) if session.pong(&bytes).await.is_err() => return,
            Message::Close(_) => return,
            _ => {}
        }
    }
}

/// While the database is away nobody can tell, and the socket stays open to say so.
async fn credential_ends(request: &HttpRequest) {
    while !ApiRequest::authenticate(request)
        .await
        .is_err_and(|e| e.code() == ErrorCode::Unauthorized)
    {
        sleep(KEY_CHECK).await;
    }
}
