//! The answer to a deep-linking request: one link, which names its draft and holds nothing of it.

use serde_json::json;
use uuid::Uuid;

use super::scores::FULL_MARKS;
use super::{DRAFT_PARAMETER, ToolKey, VERSION};
use crate::domain::{DeepLink, DraftId, Result};

pub(crate) struct NewLink<'a> {
    pub title: &'a str,
    pub draft: DraftId,
    pub is_scored: bool,
}

/// The token for the browser to post to the request's `return_url`.
pub(crate) async fn answer_deep_link(
    key: &ToolKey,
    issuer: &str,
    request: &DeepLink,
    NewLink { title, draft, is_scored }: NewLink<'_>,
) -> Result<String> {
    // With no `url`, the link opens the tool as it is registered.
    let mut item =
        json!({ "type": "ltiResourceLink", "title": title, "custom": { DRAFT_PARAMETER: draft } });
    if let Some(item) = item.as_object_mut().filter(|_| is_scored && request.takes_scores) {
        item.insert("lineItem".into(), json!({ "scoreMaximum": FULL_MARKS, "label": title }));
    }
    let mut claims = json!({
        "iss": request.client_id,
        "aud": issuer,
        "nonce": Uuid::now_v7(),
        "https://purl.imsglobal.org/spec/lti/claim/message_type": "LtiDeepLinkingResponse",
        "https://purl.imsglobal.org/spec/lti/claim/version": VERSION,
        "https://purl.imsglobal.org/spec/lti/claim/deployment_id": request.deployment_id,
        "https://purl.imsglobal.org/spec/lti-dl/claim/content_items": [item],
    });
    if let Some((claims, data)) = claims.as_object_mut().zip(request.data.clone()) {
        claims.insert("https://purl.imsglobal.org/spec/lti-dl/claim/data".into(), data);
    }
    key.sign(claims).await
}
