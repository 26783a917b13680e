//! `organizer demo`: the whole product with a sample class in it, and a page from which to enter.
//!
//! ```text
//! sample --> class: launches, messages and marks --> Organizer --> stand_in: the course's list,
//!                                                        ^         its gradebook, a webhook
//! a visitor --> entrance: a launch or a sign-in ---------'
//! ```
//!
//! The product knows nothing of the demo. Its routes and words are added to this one server.

mod class;
mod course;
mod entrance;
mod folder;
mod pages;
mod sample;
mod stand_in;

use std::sync::Arc;

use actix_web::web::Data;

pub(crate) use folder::new_run_folder;

use crate::app::Organizer;
use crate::config::Config;
use crate::domain::{Result, SessionId};
use class::SampleClass;
use entrance::Entrance;
use sample::Sample;
use stand_in::StandIn;

pub(crate) struct Demo {
    sample: Arc<Sample>,
    stand_in: StandIn,
}

/// A demo whose class is stored and whose deliveries have been tried.
pub(crate) struct OpenDemo {
    /// It holds the secret that lets a visitor in.
    pub address: String,
    /// A session whose transcript is in the export folder.
    pub delivered: SessionId,
}

impl Demo {
    /// Starts the stand-in, and answers with settings that reach nothing but it and the model.
    pub(crate) fn prepare(config: Config) -> Result<(Self, Config)> {
        let sample = Arc::new(Sample::in_language(config.locale)?);
        let stand_in = StandIn::start(&sample)?;
        let exports = config.default_export_folder();
        let config = config
            .with("export.folder", exports.to_string_lossy())?
            .with("webhook.url", stand_in.address_of("webhook")?)?
            .with("webhook.secret", stand_in::new_secret()?)?
            .with("literature.url", "")?;
        Ok((Self { sample, stand_in }, config))
    }

    /// Stores the class, and then serves it: at `listen`, or else on a free port.
    pub(crate) async fn open(&self, organizer: &Organizer) -> Result<OpenDemo> {
        let class = SampleClass::set_up(organizer, self.sample.clone(), &self.stand_in).await?;
        let delivered = class.hold_lesson().await?;
        let entrance = Data::new(Entrance::new(class, stand_in::new_secret()?));
        let serve = |address| {
            let entrance = entrance.clone();
            organizer.serve_http_with(address, move |app| {
                pages::add_to(app, entrance.class.organizer().config());
                entrance::add_to(app, entrance.clone());
            })
        };
        serve(&organizer.config().listen).or_else(|_| serve("127.0.0.1:0"))?;
        Ok(OpenDemo { address: format!("{}{}", organizer.root(), entrance.path()), delivered })
    }
}
