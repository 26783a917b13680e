//! `/v1/render`

use actix_web::web::{self, Payload};
use serde::{Deserialize, Serialize};
use tokio::sync::Semaphore;
use utoipa::ToSchema;

use super::request::ApiRequest;
use crate::domain::limits::LARGEST_MESSAGE;
use crate::domain::{Error, phrase};
use crate::markdown::{Markup, OutputFormat, to_html};
use crate::web::error::{ApiResult, ok};

const MOST_TEXTS: usize = 50;

/// One text is rendered at a time, in the order of asking, so no caller takes more than a core.
static RENDERER: Semaphore = Semaphore::const_new(1);

#[derive(Deserialize, ToSchema)]
struct RenderBody {
    #[schema(max_items = 50)]
    texts: Vec<TextToRender>,
}

#[derive(Deserialize, ToSchema)]
struct TextToRender {
    text: String,
    markup: Markup,
}

#[derive(Serialize, ToSchema)]
struct RenderedTexts {
    /// One for each text, in their order.
    html: Vec<String>,
}

/// Turn formulas, Markdown and code into HTML that is safe to show. It stores nothing.
#[utoipa::path(post, path = "/v1/render", tag = "sessions", request_body = RenderBody,
    responses((status = 200, description = "The HTML", body = RenderedTexts)))]
pub(crate) async fn render(request: ApiRequest, body: Payload) -> ApiResult {
    let RenderBody { texts } = request.body(body).await?;
    if texts.len() > MOST_TEXTS {
        return Err(Error::invalid(phrase!(
            "takes-fewer-items",
            field = "texts",
            most = MOST_TEXTS
        ))
        .into());
    }
    let mut html = Vec::new();
    for TextToRender { text, markup } in texts {
        let markup = if text.len() > LARGEST_MESSAGE { Markup::None } else { markup };
        let turn = RENDERER.acquire().await;
        let rendering = web::block(move || (to_html(&text, markup, OutputFormat::Page), turn).0);
        html.push(rendering.await.map_err(Error::internal)?);
    }
    ok(RenderedTexts { html })
}
