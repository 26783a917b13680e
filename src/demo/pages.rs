//! What the demo adds to the product's pages: a label on each, the replay, and other words where
//! the usual ones would credit a model with the sample.

use actix_web::web::{self, Path, ServiceConfig};
use serde_json::{Map, Value};

use crate::config::Config;
use crate::domain::Locale;
use crate::web::{ApiResult, PageAdditions, assets};

/// The product's own assets leave this folder out.
#[derive(rust_embed::Embed)]
#[folder = "src/web/ui/assets/demo"]
#[exclude = "*.ts"]
struct DemoAssets;

pub(super) fn add_to(app: &mut ServiceConfig, config: &Config) {
    let mut reworded = vec!["common", "class", "dashboard"];
    let mut files = vec![(None, "demo/label.css"), (None, "demo/label.js")];
    if config.model.chosen().is_none() {
        reworded.push("chat");
        files.extend([(Some("chat"), "demo/replay.css"), (Some("chat"), "demo/replay.js")]);
    }
    for page in reworded {
        app.route(&format!("/assets/{page}/words.js"), web::get().to(move || words(page)));
    }
    app.app_data(PageAdditions { locale: Some(config.locale), files })
        .route("/assets/demo/words.js", web::get().to(|| words("demo")))
        .route("/assets/demo/{file}", web::get().to(file));
}

async fn file(name: Path<String>) -> ApiResult {
    assets::answer(&name, DemoAssets::get(&name).map(|file| file.data.into_owned())).await
}

async fn words(page: &str) -> ApiResult {
    let in_language = |locale: Locale| {
        let mut words = locale.page_words(page)?;
        replace(&mut words, locale.page_words(&format!("demo/{page}")).unwrap_or_default());
        Some(words)
    };
    assets::answer("words.js", assets::words_module(in_language)).await
}

/// Of a group, only the attributes that `changes` has are replaced.
fn replace(words: &mut Map<String, Value>, changes: Map<String, Value>) {
    for (id, change) in changes {
        match (words.get_mut(&id), change) {
            (Some(Value::Object(group)), Value::Object(attributes)) => group.extend(attributes),
            (_, change) => drop(words.insert(id, change)),
        }
    }
}
