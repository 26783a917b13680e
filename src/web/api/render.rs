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
use crate::web::held;
use crate::web::sender::SenderLimit;

const MOST_TEXTS: usize = 50;

/// One text is rendered at a time, in the order of asking, so no caller takes more than a core.
static RENDERER: Semaphore = Semaphore::const_new(1);

/// A sender's requests that are arriving, waiting or being answered.
static REQUESTS: SenderLimit = SenderLimit::new(4, 64);

/// Only one of them is in line for the renderer, so senders take turns.
static IN_LINE: SenderLimit = SenderLimit::new(1, 1);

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
    held::keep(&request.http, REQUESTS.try_take(&request.http)?);
    let RenderBody { texts } = request.body(body).await?;
    if texts.len() > MOST_TEXTS {
        return Err(Error::invalid(phrase!(
            "takes-fewer-items",
            field = "texts",
            most = MOST_TEXTS
        ))
        .into());
    }
    let (_in_line, mut html) = (IN_LINE.take(&request.http).await, Vec::new());
    for TextToRender { text, markup } in texts {
        let markup = if text.len() > LARGEST_MESSAGE { Markup::None } else { markup };
        let turn = RENDERER.acquire().await;
        let rendering = web::block(move || (to_html(&text, markup, OutputFormat::Page), turn).0);
        html.push(rendering.await.map_err(Error::internal)?);
    }
    ok(RenderedTexts { html })
}
