//! Signing in to the dashboard, and out of it.

use crate::app::Permission;
use crate::auth::SIGN_IN_LASTS;
use crate::web::admin_cookie::{set_cookie, token};
use crate::web::api::request::{ApiRequest, no_credential};
use crate::web::error::ApiResult;
use crate::web::headers::bearer;

/// Trade an admin key for the dashboard's cookie
#[utoipa::path(post, path = "/v1/admin/sign-in", tag = "monitoring", responses(
    (status = 204, description = "The cookie is set, for seven days"),
))]
pub(crate) async fn sign_in(request: ApiRequest) -> ApiResult {
    let key = bearer(&request.http).ok_or_else(no_credential)?;
    request.organizer.authorize(&request.caller, Permission::Admin).await?;
    let token = request.organizer.authenticator().sign_in(key).await?;
    log::info!(actor = request.caller.principal.actor().as_str(); "signed_in");
    Ok(set_cookie(&request.http, &token, SIGN_IN_LASTS.as_secs()))
}

/// End the sign-in of the cookie that is sent
#[utoipa::path(post, path = "/v1/admin/sign-out", tag = "monitoring", responses(
    (status = 204, description = "It has ended, on every node within five seconds"),
))]
pub(crate) async fn sign_out(request: ApiRequest) -> ApiResult {
    if let Some(token) = token(&request.http, request.organizer.config()) {
        request.organizer.authenticator().sign_out(token).await?;
    }
    Ok(set_cookie(&request.http, "", 0))
}
