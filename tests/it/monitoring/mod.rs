//! Alerts, metrics and the websocket.

mod alerts;
mod metrics;
mod model_alert;
mod usage;
mod websocket;
