//! Tries each LTI platform: its keys, its services, and whether it sends groups.

use super::Doctor;
use crate::app::Organizer;
use crate::config::Config;
use crate::domain::{Phrase, Platform, is_same_site, phrase};
use crate::lti::{KeySets, PlatformService, PlatformServices};
use crate::persistence::access::platforms;

const CHECK: &str = "lti";

/// What keeps students' browsers from reaching Organizer, or from doing so safely.
pub(crate) fn address_warning(config: &Config) -> Option<Phrase> {
    match &config.public_url {
        None => Some(phrase!("lti-no-public-url", root = config.root_url(None))),
        Some(url) => (url.scheme() == "http").then(|| phrase!("lti-public-url-is-plain")),
    }
}

impl Doctor<'_> {
    pub(super) async fn lti(&mut self, organizer: &Organizer) {
        let (config, services) =
            (self.config, PlatformServices::new(organizer.persistence().clone()));
        let platforms = organizer
            .persistence()
            .read(crate::persistence::access::platforms::all)
            .await
            .unwrap_or_default();
        if let Some(words) = address_warning(config).filter(|_| !platforms.is_empty()) {
            self.warn(CHECK, &words);
        }
        for platform in &platforms {
            let issuer = &platform.issuer;
            match try_platform(platform, &services).await {
                Ok(()) => self.pass(CHECK, &phrase!("doctor-lti-ok", issuer = issuer)),
                Err(words) => self.fail(CHECK, &words),
            }
            let stored = platform.clone();
            let sends_groups =
                organizer.persistence().read(move |db| platforms::sends_groups(db, &stored));
            if matches!(sends_groups.await, Ok(false)) {
                self.fail(CHECK, &phrase!("doctor-lti-no-groups", issuer = issuer));
            }
            if platform.is_plain_http() {
                let words = phrase!("lti-platform-is-plain", issuer = issuer);
                self.warn(CHECK, &words);
            }
            if config.moodle.url.as_ref().is_some_and(|site| !is_same_site(issuer, site)) {
                self.warn(CHECK, &phrase!("doctor-lti-no-notes", issuer = issuer));
            }
        }
    }
}

async fn try_platform(platform: &Platform, services: &PlatformServices) -> Result<(), Phrase> {
    if KeySets::count(&platform.keys_url).await? == 0 {
        return Err(phrase!("doctor-lti-no-keys", issuer = platform.issuer));
    }
    services.rehearse(platform, PlatformService::Gradebook).await?;
    services.rehearse(platform, PlatformService::Members).await
}
