//! The HTTP server under a stand-in.

use std::net::SocketAddr;

use actix_web::dev::ServerHandle;
use actix_web::web::{Data, PayloadConfig};
use actix_web::{App, FromRequest, Handler, HttpServer, Responder, web};

/// Stopped when dropped.
pub(super) struct Loopback {
    pub address: SocketAddr,
    server: ServerHandle,
}

impl Loopback {
    /// Gives every request to `handler`, which can extract `state`.
    pub(super) fn serve<S: Send + Sync + 'static, Args: FromRequest + 'static>(
        state: &Data<S>,
        handler: impl Handler<Args, Output: Responder + 'static> + Send,
    ) -> Self {
        let state = state.clone();
        let app = move || {
            let app = App::new().app_data(state.clone()).app_data(PayloadConfig::new(64 << 20));
            app.default_service(web::to(handler.clone()))
        };
        let server = HttpServer::new(app).workers(1).disable_signals().bind("127.0.0.1:0").unwrap();
        let (address, server) = (server.addrs()[0], server.run());
        let loopback = Self { address, server: server.handle() };
        actix::spawn(server);
        loopback
    }
}

impl Drop for Loopback {
    fn drop(&mut self) {
        drop(self.server.stop(false));
    }
}
