//! The stand-in platform's services: the gradebook, and Names and Roles.

use std::time::Instant;

use actix_web::http::StatusCode;
use actix_web::web::Bytes;
use actix_web::{HttpRequest, HttpResponse};
use futures_util::stream;
use serde_json::{Value, json};

use super::gradebook::ScoreFault;
use super::site::{Form, Site};
use crate::support::text;

pub(super) const MEMBERS_SCOPE: &str =
    "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly";

const MEMBERS_ON_A_PAGE: usize = 20;

/// `path` is what follows `services.php`.
pub(super) fn answer(
    site: &mut Site,
    (path, query): (&[&str], &Form),
    request: &HttpRequest,
    body: &[u8],
) -> HttpResponse {
    site.store_late_scores(Instant::now());
    let header = |name| request.headers().get(name).map_or("", |value| value.to_str().unwrap());
    let status = |status| HttpResponse::build(StatusCode::from_u16(status).unwrap());
    let allows = |scope: &str| {
        let token = header("authorization").trim_start_matches("Bearer ");
        let scopes = site.access_tokens.get(token).into_iter().flat_map(|it| it.split(' '));
        scopes.into_iter().any(|granted| granted.ends_with(scope))
    };
    match *path {
        ["memberships"] if allows(MEMBERS_SCOPE) => {
            assert_eq!(
                header("accept"),
                "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
            );
            let from = query.get("from").map_or(0, |from| from.parse().unwrap());
            let (mut all, next, mut reply) =
                (site.people.listed(), from + MEMBERS_ON_A_PAGE, status(200));
            if let Some(allowed) =
                site.people.allowed_in_links.as_ref().filter(|_| query.contains_key("rlid"))
            {
                all.retain(|it| {
                    it["roles"][0] != "Learner"
                        || allowed.contains(&text(&it["user_id"]).parse().unwrap())
                });
            }
            if next < all.len() {
                let url = format!("{}?from={next}", site.service("memberships"));
                reply.insert_header(("link", format!("<{url}>; rel=\"next\"")));
            }
            site.list_reads += usize::from(from == 0);
            reply.json(json!({ "members": all[from..next.min(all.len())] }))
        }
        ["lineitems"] if allows("/lineitem.readonly") => {
            let link = &site.links[query["resource_link_id"].parse::<usize>().unwrap()];
            let found = link.column.map(|id| json!({ "id": site.line_item(id) }));
            status(200).json(Vec::from_iter(found))
        }
        ["lineitems", id, "lineitem", part]
            if allows(if part == "scores" { "/score" } else { "/result.readonly" }) =>
        {
            assert_eq!(query["type_id"], "1");
            let id = id.parse().unwrap();
            if site.links.iter().all(|link| link.column != Some(id)) {
                return status(404).finish();
            }
            if part == "results" {
                let user = query.get("user_id").map(|user| user.parse().unwrap());
                return status(200).json(site.columns[id].results(user));
            }
            assert_eq!(header("content-type"), "application/vnd.ims.lis.v1.score+json");
            answer_score(site, id, serde_json::from_slice(body).unwrap())
        }
        _ => status(401).finish(),
    }
}

fn answer_score(site: &mut Site, column: usize, score: Value) -> HttpResponse {
    let status = |status| HttpResponse::build(StatusCode::from_u16(status).unwrap());
    let page = |code| status(code).body("<!DOCTYPE html>");
    site.faults_met += usize::from(site.score_fault.is_some());
    match site.score_fault {
        None => status(site.take_score(column, score)).finish(),
        Some(ScoreFault::Fail(code)) => page(code),
        Some(ScoreFault::StoreThenHang) => status(site.take_score(column, score))
            .streaming(stream::pending::<Result<Bytes, &str>>()),
        Some(ScoreFault::StoreThenDrop) => status(site.take_score(column, score))
            .streaming(stream::iter([Err::<Bytes, _>("dropped")])),
        Some(ScoreFault::StoreAfter(delay)) => {
            site.late_scores.push((Instant::now() + delay, column, score));
            page(504)
        }
    }
}
