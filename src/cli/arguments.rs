//! Kinds of argument that several commands take.

use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::output::tell;
use crate::domain::text::parse_time;
use crate::domain::{Locale, Named, Page, PageRequest, Result, Time, phrase};

const USUAL_ROWS: usize = 50;
const PAGE: u32 = 500;

pub(super) fn named<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    let names = PossibleValuesParser::new(T::ALL.iter().map(|variant| variant.name()));
    names.try_map(|name| T::from_name(&name).ok_or("unknown name"))
}

pub(super) fn time(text: &str) -> Result<Time, &'static str> {
    parse_time(text).ok_or("expected a date or a time, such as 2026-03-02 or 2026-03-02T14:30:00Z")
}

#[derive(clap::Args)]
pub(super) struct ListOptions {
    /// At most this many, the newest first [default: 50, and all with --json]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    limit: Option<u32>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

impl ListOptions {
    /// Asks for page after page until it has enough, and says so if there were more.
    pub(super) async fn gather<T, C: FromStr + Clone>(
        &self,
        locale: Locale,
        ask: impl AsyncFn(PageRequest<C>) -> Result<Page<T>>,
    ) -> Result<Vec<T>> {
        let usual = if self.json { usize::MAX } else { USUAL_ROWS };
        let wanted = self.limit.map_or(usual, |limit| limit as usize);
        let (mut items, mut next) = (Vec::new(), Some(PageRequest::first(PAGE)));
        while let Some(request) = next.filter(|_| items.len() <= wanted) {
            let page = ask(request.clone()).await?;
            next = request.after(&page);
            items.extend(page.items);
        }
        if items.len() > wanted {
            tell(locale.say(&phrase!("list-is-cut", count = wanted)));
            items.truncate(wanted);
        }
        Ok(items)
    }
}
