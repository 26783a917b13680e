//! Registers routes so that a wrong method is answered with the right ones.

use actix_web::http::Method;
use actix_web::{Resource, Route, web};

use super::error;

/// One resource for each path, in the order in which the paths first come.
pub(super) fn resources<'a>(
    routes: impl Iterator<Item = (&'a str, Method, Route)>,
) -> Vec<Resource> {
    let mut paths = Vec::<(&str, Vec<(Method, Route)>)>::new();
    for (path, method, route) in routes {
        match paths.iter_mut().find(|(known, _)| *known == path) {
            Some((_, routes)) => routes.push((method, route)),
            None => paths.push((path, vec![(method, route)])),
        }
    }
    paths.into_iter().map(|(path, routes)| resource(path, routes)).collect()
}

fn resource(path: &str, routes: Vec<(Method, Route)>) -> Resource {
    let methods = Vec::from_iter(routes.iter().map(|(method, _)| method.as_str())).join(", ");
    let resource =
        web::resource(path).default_service(web::to(move || error::wrong_method(methods.clone())));
    routes
        .into_iter()
        .fold(resource, |resource, (method, route)| resource.route(route.method(method)))
}
