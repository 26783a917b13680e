//! Lists come a page at a time, by keyset, so that a deep page costs what the first does.

use std::str::FromStr;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::Time;

#[derive(Debug, Clone, Serialize, ToSchema)]
pub(crate) struct Page<T> {
    pub items: Vec<T>,
    /// Pass it as `cursor` for the next page. Null on the last.
    pub next_cursor: Option<String>,
}

/// A page ends early once its items hold this many bytes.
const PAGE_BYTES: usize = 8 << 20;

impl<T> Page<T> {
    /// Takes one page from a query that asked for one row more than `limit`.
    pub(crate) fn gather<C: ToString, E>(
        mut rows: impl Iterator<Item = Result<T, E>>,
        limit: u32,
        size: fn(&T) -> usize,
        cursor: fn(&T) -> C,
    ) -> Result<Self, E> {
        let (mut items, mut bytes) = (Vec::new(), 0);
        while items.len() < limit as usize && bytes < PAGE_BYTES {
            let Some(item) = rows.next().transpose()? else {
                return Ok(Self { items, next_cursor: None });
            };
            bytes += size(&item);
            items.push(item);
        }
        let last = rows.next().transpose()?.and(items.last());
        Ok(Self { next_cursor: last.map(|item| cursor(item).to_string()), items })
    }

    pub(crate) fn map<U>(self, convert: impl FnMut(T) -> U) -> Page<U> {
        Page { items: self.items.into_iter().map(convert).collect(), next_cursor: self.next_cursor }
    }
}

/// `items` in order, in groups that hold at most 4 MiB, or else a single item.
pub(crate) fn groups_by_size<T>(items: impl IntoIterator<Item = (T, usize)>) -> Vec<Vec<T>> {
    let (mut groups, mut bytes) = (Vec::<Vec<T>>::new(), 0);
    for (item, size) in items {
        bytes += size;
        match groups.last_mut().filter(|_| bytes <= 4 << 20) {
            Some(group) => group.push(item),
            None => {
                groups.push(vec![item]);
                bytes = size;
            }
        }
    }
    groups
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct PageRequest<C = Cursor> {
    pub limit: u32,
    pub after: Option<C>,
}

impl<C> PageRequest<C> {
    pub(crate) fn first(limit: u32) -> Self {
        Self { limit, after: None }
    }

    /// The request for what follows `page`, if anything does.
    pub(crate) fn after<T>(&self, page: &Page<T>) -> Option<Self>
    where
        C: FromStr,
    {
        Some(Self { limit: self.limit, after: Some(page.next_cursor.as_ref()?.parse().ok()?) })
    }

    /// One more than the page holds, which tells whether another follows.
    pub(crate) fn rows_to_load(&self) -> i64 {
        i64::from(self.limit) + 1
    }
}

/// A place in a list that is ordered by time of creation, then by id.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cursor {
    pub created_at: Time,
    pub id: Uuid,
}

impl std::fmt::Display for Cursor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let micros = self.created_at.timestamp_micros();
        write!(f, "{micros}_{}", self.id.simple())
    }
}

impl FromStr for Cursor {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (micros, id) = text.split_once('_').ok_or(())?;
        let micros = micros.parse().ok().filter(|micros| *micros >= 0);
        Ok(Self {
            created_at: micros.and_then(Time::from_timestamp_micros).ok_or(())?,
            id: id.parse().map_err(drop)?,
        })
    }
}

/// A place in a list that is ordered by the students' ids. It is written so that it can stand in an
/// address as it is.
#[derive(Debug, Clone)]
pub(crate) struct StudentCursor(pub String);

impl std::fmt::Display for StudentCursor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&BASE64_URL_SAFE_NO_PAD.encode(&self.0))
    }
}

impl FromStr for StudentCursor {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let bytes = BASE64_URL_SAFE_NO_PAD.decode(text).map_err(drop)?;
        String::from_utf8(bytes).map(Self).map_err(drop)
    }
}
