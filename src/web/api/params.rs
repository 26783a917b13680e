//! The parameters that many routes share.

use std::str::FromStr;

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};
use futures_util::future::{Ready, ok};
use serde::Deserialize;
use utoipa::IntoParams;
use uuid::Uuid;

use crate::classroom::activity_not_found;
use crate::domain::rules::{concern_not_found, no_such_message};
use crate::domain::{ActivityId, ConcernId, Error, PageRequest, Result, SessionId, phrase};

const USUAL_PAGE: i64 = 100;
const LARGEST_PAGE: u32 = 500;

/// The `{id}` of a path. The handler parses it, so that a missing credential is named first.
#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub(crate) struct IdPath {
    #[param(value_type = Uuid)]
    id: String,
}

impl IdPath {
    pub(super) fn session(&self) -> Result<SessionId> {
        self.id.parse()
    }

    /// Text that is no UUID names no activity.
    pub(super) fn activity(&self) -> Result<ActivityId> {
        Uuid::try_parse(self.id.trim()).map(Into::into).map_err(|_| activity_not_found())
    }

    pub(super) fn concern(&self) -> Result<ConcernId> {
        Uuid::try_parse(self.id.trim()).map(Into::into).map_err(|_| concern_not_found())
    }
}

impl FromRequest for IdPath {
    type Error = actix_web::Error;
    type Future = Ready<actix_web::Result<Self>>;

    fn from_request(http: &HttpRequest, _: &mut Payload) -> Self::Future {
        ok(Self { id: http.match_info().query("id").into() })
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Paging {
    /// 100 unless given. A page holds at most 500.
    #[param(minimum = 1)]
    limit: Option<i64>,
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
}

impl Paging {
    pub(super) fn page<C: FromStr>(self) -> Result<PageRequest<C>> {
        let limit = self.limit.unwrap_or(USUAL_PAGE);
        if limit < 1 {
            return Err(Error::invalid(phrase!("takes-count", field = "limit")));
        }
        let cursor = self.cursor.filter(|cursor| !cursor.is_empty()).map(|cursor| cursor.parse());
        Ok(PageRequest {
            limit: u32::try_from(limit).map_or(LARGEST_PAGE, |limit| limit.min(LARGEST_PAGE)),
            after: cursor.transpose().map_err(|_| Error::invalid(phrase!("takes-cursor")))?,
        })
    }
}

/// The `{turn}` of a path.
#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub(crate) struct TurnPath {
    #[param(value_type = u32, minimum = 1)]
    turn: String,
}

impl TurnPath {
    /// Text that is no turn's number names no message.
    pub(super) fn number(&self) -> Result<u32> {
        let number = self.turn.trim().parse::<i32>().ok();
        number.and_then(|number| number.try_into().ok()).ok_or_else(no_such_message)
    }
}

impl FromRequest for TurnPath {
    type Error = actix_web::Error;
    type Future = Ready<actix_web::Result<Self>>;

    fn from_request(http: &HttpRequest, _: &mut Payload) -> Self::Future {
        ok(Self { turn: http.match_info().query("turn").into() })
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct ChapterQuery {
    /// With `false`, the chapter's text is not read, and is null in the answer.
    pub chapter_text: Option<bool>,
}
