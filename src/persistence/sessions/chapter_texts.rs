//! Chapters' texts. Each is stored once, under its hash, and is read only for whoever shows it.

use diesel::dsl::exists;
use diesel::prelude::*;

use crate::domain::{ChapterHash, SessionDetails};
use crate::persistence::columns::DbText;
use crate::persistence::schema::chapter_texts::dsl::{chapter_texts, content, hash};
use crate::persistence::schema::{chat_sessions, lti_plans};
use crate::persistence::{Connection, DbResult};

pub(crate) fn find(
    connection: &mut Connection,
    wanted: Option<&ChapterHash>,
) -> DbResult<Option<String>> {
    let Some(ChapterHash(wanted)) = wanted else { return Ok(None) };
    let query = chapter_texts.find(wanted).select(content);
    Ok(Some(on_both!(connection, |conn| query.get_result::<DbText>(conn))?.0))
}

/// Fills in `chapter.content`.
pub(crate) fn load(connection: &mut Connection, details: &mut SessionDetails) -> DbResult<()> {
    details.chapter.content = find(connection, details.chapter_hash.as_ref())?;
    Ok(())
}

/// It looks first, so that a text which is there is not sent to the database again.
pub(crate) fn store(
    connection: &mut Connection,
    ChapterHash(name): &ChapterHash,
    text: &str,
) -> DbResult<()> {
    let is_stored = diesel::select(exists(chapter_texts.find(name).select(hash)));
    if on_both!(connection, |conn| is_stored.get_result::<bool>(conn))? {
        return Ok(());
    }
    let row = (hash.eq(name), content.eq(DbText(text.into())));
    connection.execute(diesel::insert_into(chapter_texts).values(row).on_conflict_do_nothing())
}

/// Deletes those of these texts that no session and no plan has any more.
pub(in crate::persistence) fn delete_unused(
    connection: &mut Connection,
    hashes: impl IntoIterator<Item = ChapterHash>,
) -> DbResult<()> {
    for ChapterHash(name) in hashes {
        per_database!(connection, lock_chapter_text(&name))?;
        let sessions = chat_sessions::table.filter(chat_sessions::chapter_hash.eq(&name));
        let plans = lti_plans::table.filter(lti_plans::chapter_hash.eq(&name));
        let is_used = diesel::select(
            exists(sessions.select(chat_sessions::id)).or(exists(plans.select(lti_plans::id))),
        );
        if !on_both!(connection, |conn| is_used.get_result::<bool>(conn))? {
            connection.execute(diesel::delete(chapter_texts.find(&name)))?;
        }
    }
    Ok(())
}
