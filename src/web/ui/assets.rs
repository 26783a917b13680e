//! `/assets/{folder}/{file}`: the pages' scripts, styles and words, all embedded in the binary.

use actix_web::HttpResponse;
use actix_web::web::Path;
use serde_json::{Map, Value};

use crate::domain::{Locale, Named};
use crate::markdown;
use crate::web::error::{ApiResult, no_such_route};

#[derive(rust_embed::Embed)]
#[folder = "src/web/ui/assets"]
#[exclude = "*.ts"]
#[exclude = "demo/*"]
struct Assets;

const RENDERED_STYLES: &str = "common/rendered.css";

/// The style sheets of the page in `folder`: the common ones, and then its own.
pub(super) fn styles(folder: &str) -> Vec<String> {
    let sheets_in = |folder: &str| {
        let is_its =
            |path: &String| path.ends_with(".css") && path.starts_with(&format!("{folder}/"));
        let mut sheets: Vec<_> = Assets::iter().map(String::from).filter(is_its).collect();
        sheets.sort();
        sheets
    };
    [sheets_in("common"), vec![RENDERED_STYLES.into()], sheets_in(folder)].concat()
}

pub(in crate::web) async fn file(wanted: Path<(String, String)>) -> ApiResult {
    let (folder, name) = wanted.into_inner();
    let is_served = || Assets::iter().any(|path| path.starts_with(&format!("{folder}/")));
    let content = match format!("{folder}/{name}") {
        path if path == RENDERED_STYLES => Some(markdown::STYLES.into()),
        _ if name == "words.js" && is_served() => words_module(|it| it.page_words(&folder)),
        path => Assets::get(&path).map(|file| file.data.into_owned()),
    };
    answer(&name, content).await
}

/// The file of this name, if it has content.
pub(crate) async fn answer(name: &str, content: Option<Vec<u8>>) -> ApiResult {
    let content_type = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => return no_such_route().await,
    };
    match content {
        Some(content) => Ok(HttpResponse::Ok().content_type(content_type).body(content)),
        None => no_such_route().await,
    }
}

/// The module that gives a page its words, in whichever language its reader has chosen.
pub(crate) fn words_module(
    words_in: impl Fn(Locale) -> Option<Map<String, Value>>,
) -> Option<Vec<u8>> {
    let in_language = |locale: &Locale| Some((locale.to_string(), words_in(*locale)?));
    let words: Value = Locale::ALL.iter().map(in_language).collect::<Option<_>>()?;
    let module = format!(
        "import {{ catalogue }} from \"../common/language.js\";\nexport const t = catalogue({words});\n"
    );
    Some(module.into_bytes())
}
