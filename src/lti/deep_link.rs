//! The answer to a deep-linking request: one link, which names its draft and holds nothing of it.

use serde_json::json;
use uuid::Uuid;

use super::gradebook::number;
use super::{DRAFT_PARAMETER, GROUPS_PARAMETER, GROUPS_VARIABLE, ToolKey, VERSION};
use crate::domain::classroom::DeepLink;
use crate::domain::{DraftId, Result};

/// The token for the browser to post to the request's `return_url`.
///
/// The answer may replace a link that exists, and no request says whether it does. Without a line
/// item Moodle would then delete every mark, and without a text the description.
pub(crate) async fn answer_deep_link(
    key: &ToolKey,
    issuer: &str,
    request: &DeepLink,
    (title, max_mark): (&str, f64),
    draft: DraftId,
) -> Result<String> {
    // With no `url`, the link opens the tool as it is registered.
    let item = json!({
        "type": "ltiResourceLink",
        "title": title,
        "text": request.text.as_deref().unwrap_or_default(),
        "custom": { DRAFT_PARAMETER: draft, GROUPS_PARAMETER: GROUPS_VARIABLE },
        "lineItem": { "scoreMaximum": number(max_mark), "label": title },
    });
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
