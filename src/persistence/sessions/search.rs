//! Finding sessions by their student or their chapter, whatever the case and the accents.
//!
//! Neither database can ignore accents without an extension, so the words are compared here.

use diesel::prelude::*;

use crate::domain::text::fold_name;
use crate::domain::{Cursor, Page, PageRequest, SessionId};
use crate::persistence::columns::{DbEnum, DbId, DbText, DbTime};
use crate::persistence::schema::chat_sessions::dsl::*;
use crate::persistence::sessions::{SessionFilter, filtered_sessions};
use crate::persistence::{Connection, DbResult};

/// One request reads at most this many chunks. Its cursor says where the next goes on.
const CHUNKS: usize = 20;
const CHUNK: i64 = 1000;

type OptionalText = Option<DbText>;

#[derive(Queryable)]
struct SearchCandidate {
    id: DbId,
    created_at: DbTime,
    student_id: DbText,
    texts: (OptionalText, OptionalText, OptionalText, OptionalText, OptionalText),
}

impl SearchCandidate {
    fn cursor(&self) -> Cursor {
        Cursor { created_at: self.created_at.0, id: self.id.id() }
    }

    fn has_all(&self, words: &str) -> bool {
        let (a, b, c, d, e) = &self.texts;
        let texts = [a, b, c, d, e].into_iter().flatten().chain([&self.student_id]);
        let texts: Vec<_> = texts.map(|text| fold_name(&text.0)).collect();
        // Every second part stands between quotation marks, and must be the whole of a field.
        words.split('"').enumerate().all(|(place, part)| match place % 2 {
            0 => part.split_whitespace().all(|word| texts.iter().any(|text| text.contains(word))),
            _ => part.trim().is_empty() || texts.iter().any(|text| text.trim() == part.trim()),
        })
    }
}

/// The ids of the next matches: one more than the page holds, where there are as many.
pub(in crate::persistence) fn find(
    connection: &mut Connection,
    words: &str,
    filter: &SessionFilter,
    page: PageRequest,
) -> DbResult<Page<DbId>> {
    if let Ok(session) = words.parse::<SessionId>()
        && crate::persistence::sessions::find_state(connection, session)?.is_some()
    {
        return Ok(Page { items: vec![DbId::of(session)], next_cursor: None });
    }
    let (words, wanted) = (fold_name(words), page.rows_to_load() as usize);
    let (mut items, mut after) = (Vec::new(), page.after);
    for _ in 0..CHUNKS {
        let texts = (student_name, student_external_id, student_email, chapter_id, chapter_title);
        let chunk: Vec<SearchCandidate> = on_both!(connection, |conn| {
            let query = filtered_sessions!(filter, after).limit(CHUNK);
            query.select((id, created_at, student_id, texts)).load(conn)
        })?;
        let matches = chunk.iter().filter(|candidate| candidate.has_all(&words));
        items.extend(matches.map(|candidate| candidate.id).take(wanted - items.len()));
        if items.len() == wanted || chunk.len() < CHUNK as usize {
            return Ok(Page { items, next_cursor: None });
        }
        after = chunk.last().map(SearchCandidate::cursor);
    }
    Ok(Page { items, next_cursor: after.map(|cursor| cursor.to_string()) })
}
