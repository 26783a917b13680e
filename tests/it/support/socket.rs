//! A client of the admin websocket.

use awc::error::WsClientError;
use awc::ws::{CloseCode, Frame};
use futures_util::StreamExt;
use futures_util::stream::LocalBoxStream;
use serde_json::Value;

use super::Api;
use super::wait::PATIENCE;

pub(crate) struct Socket(LocalBoxStream<'static, Frame>);

impl Api {
    pub(crate) async fn watch(&self) -> Socket {
        self.try_watch("").await.unwrap()
    }

    /// Fails with the status of a refusal.
    pub(crate) async fn try_watch(&self, query: &str) -> Result<Socket, u16> {
        let mut request = self.client.ws(format!("ws://{}/v1/admin/ws{query}", self.address));
        for (name, value) in &self.headers {
            request = request.set_header(*name, value.as_str());
        }
        match request.connect().await {
            Ok((_, frames)) => {
                let unbroken = frames.scan((), |(), frame| std::future::ready(frame.ok()));
                Ok(Socket(unbroken.boxed_local()))
            }
            Err(WsClientError::InvalidResponseStatus(status)) => Err(status.as_u16()),
            Err(cause) => panic!("{cause}"),
        }
    }
}

impl Socket {
    /// The next frame's JSON, or the code with which the server closed.
    pub(crate) async fn next(&mut self) -> Result<Value, Option<CloseCode>> {
        match tokio::time::timeout(PATIENCE, self.0.next()).await.unwrap() {
            Some(Frame::Text(text)) => Ok(serde_json::from_slice(&text).unwrap()),
            Some(Frame::Close(reason)) => Err(reason.map(|reason| reason.code)),
            None => Err(None),
            Some(other) => panic!("{other:?}"),
        }
    }

    /// Reads on to the first frame that is `wanted`.
    pub(crate) async fn sees(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        let look = async {
            loop {
                if let Some(frame) = Some(self.next().await.unwrap()).filter(&wanted) {
                    return frame;
                }
            }
        };
        tokio::time::timeout(PATIENCE, look).await.expect("the frame never came")
    }

    /// Reads on to the end.
    pub(crate) async fn closes(&mut self) -> Option<CloseCode> {
        let end = async {
            loop {
                if let Err(code) = self.next().await {
                    return code;
                }
            }
        };
        tokio::time::timeout(PATIENCE, end).await.expect("the socket stayed open")
    }
}
