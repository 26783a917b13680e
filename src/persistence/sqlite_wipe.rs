//! Leaves nothing that was deleted in SQLite's files, while others go on writing.
//!
//! Every connection has `secure_delete` on, so SQLite zeroes a row as it deletes it. But when it
//! packs a page's rows together, their old bytes stay in that page's free space, and outlive the rows.
//! No statement but `VACUUM` clears those, and it locks the whole database for as long as it takes.
//! So [`clear_free_space`] zeroes them in the file itself, a few megabytes at a time.
//!
//! SQLite never reads those bytes, so a kill at any point leaves the database sound.
//! The layout of a page is at <https://www.sqlite.org/fileformat2.html#b_tree_pages>.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

use diesel::connection::{AnsiTransactionManager, SimpleConnection, TransactionManager};
use diesel::prelude::*;
use diesel::sql_types::{BigInt, Bool, Text};

use super::DbResult;
use super::connection::TransactionKind;
use super::sqlite::{self, while_locked_for};

const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// Writers wait while this much is cleared, and then get their turn.
const SLICE: u64 = 4 << 20;
const PAUSE: Duration = Duration::from_millis(10);

/// Below this many pages, only a page of a table or an index begins with a byte above 1.
const MOST_PAGES: i64 = 1 << 25;

#[derive(QueryableByName)]
struct FileLayout {
    #[diesel(sql_type = Text)]
    file: String,
    #[diesel(sql_type = BigInt)]
    page_size: i64,
    #[diesel(sql_type = BigInt)]
    page_count: i64,
    #[diesel(sql_type = BigInt)]
    auto_vacuum: i64,
}

impl FileLayout {
    fn read(conn: &mut SqliteConnection) -> QueryResult<Self> {
        diesel::sql_query(
            "SELECT file, page_size, page_count, auto_vacuum
             FROM pragma_database_list, pragma_page_size, pragma_page_count, pragma_auto_vacuum
             WHERE name = 'main'",
        )
        .get_result(conn)
    }

    /// Whether a page's first byte tells its kind. `auto_vacuum` adds a kind of which it does not.
    fn has_plain_pages(&self) -> bool {
        self.page_count < MOST_PAGES && self.auto_vacuum == 0
    }
}

#[derive(QueryableByName)]
struct Checkpoint {
    #[diesel(sql_type = Bool)]
    busy: bool,
    #[diesel(sql_type = BigInt)]
    log: i64,
    #[diesel(sql_type = BigInt)]
    checkpointed: i64,
}

/// Writers wait for all of it.
pub(super) fn rewrite(conn: &mut SqliteConnection) -> DbResult<()> {
    // The working copy is as large as the database, so it must not be in memory.
    conn.batch_execute("PRAGMA temp_store = FILE; PRAGMA busy_timeout = 0")?;
    let rewritten = while_locked_for(LONGEST_WAIT, || conn.batch_execute("VACUUM"));
    conn.batch_execute("PRAGMA temp_store = MEMORY; PRAGMA busy_timeout = 5000")?;
    rewritten?;
    empty_log(conn)
}

pub(super) fn clear_free_space(conn: &mut SqliteConnection) -> DbResult<()> {
    empty_log(conn)?;
    let layout = FileLayout::read(conn)?;
    // Windows lets nobody read the bytes that SQLite locks.
    if !cfg!(unix) || !layout.has_plain_pages() {
        return rewrite(conn);
    }
    let (path, page_size) = (Path::new(&layout.file), layout.page_size.unsigned_abs());
    let mut writer = sqlite::connect(path)?;
    // Closing it would end all the locks that SQLite has on the file in this process.
    let file = Box::leak(Box::new(File::options().read(true).write(true).open(path)?));

    // The first page has only the file's header and the schema.
    for start in (page_size..page_size * layout.page_count.unsigned_abs()).step_by(SLICE as usize) {
        if leftovers(file, start, page_size)?.is_empty() {
            continue;
        }
        lock_file(conn, &mut writer)?;
        // The file has grown meanwhile, and somebody may have rebuilt it.
        let present = FileLayout::read(&mut writer)?;
        if !present.has_plain_pages() || present.page_size != layout.page_size {
            AnsiTransactionManager::rollback_transaction(&mut writer)?;
            return rewrite(conn);
        }
        for place in leftovers(file, start, page_size)? {
            file.seek(SeekFrom::Start(start + place.start as u64))?;
            file.write_all(&vec![0; place.len()])?;
        }
        // A commit makes every other connection forget the pages that it has cached.
        writer.batch_execute(
            "INSERT OR REPLACE INTO shared_values VALUES ('last_wipe', hex(randomblob(8)))",
        )?;
        AnsiTransactionManager::commit_transaction(&mut writer)?;
        std::thread::sleep(PAUSE);
    }
    file.sync_all()?;
    empty_log(conn)
}

/// Has `writer` take the write lock at a moment when the file holds all of the log. Until it lets
/// go, no commit and no checkpoint can change the file.
fn lock_file(conn: &mut SqliteConnection, writer: &mut SqliteConnection) -> DbResult<()> {
    until_unread(|| {
        checkpoint(conn, "PASSIVE").ok();
        sqlite::begin(writer, TransactionKind::Write)?;
        let is_whole = while_locked_for(Duration::from_millis(100), || checkpoint(conn, "PASSIVE"));
        if is_whole.is_err() {
            AnsiTransactionManager::rollback_transaction(writer)?;
        }
        is_whole
    })
}

/// The log holds old pages too, and can be emptied only at a moment when nobody reads from it.
fn empty_log(conn: &mut SqliteConnection) -> DbResult<()> {
    conn.batch_execute("PRAGMA busy_timeout = 250")?;
    let emptied = until_unread(|| checkpoint(conn, "TRUNCATE"));
    conn.batch_execute("PRAGMA busy_timeout = 5000")?;
    emptied
}

/// Each try holds writers up, so while a long read goes on, they get most of the time.
fn until_unread(mut attempt: impl FnMut() -> QueryResult<()>) -> DbResult<()> {
    let deadline = Instant::now() + LONGEST_WAIT;
    loop {
        match attempt() {
            Err(cause) if Instant::now() < deadline && cause.to_string().contains("locked") => {
                std::thread::sleep(Duration::from_millis(250));
            }
            result => return Ok(result?),
        }
    }
}

/// Fails as "locked" unless all of the log is then in the file.
fn checkpoint(conn: &mut SqliteConnection, mode: &str) -> QueryResult<()> {
    let Checkpoint { busy, log, checkpointed } =
        diesel::sql_query(format!("PRAGMA wal_checkpoint({mode})")).get_result(conn)?;
    if busy || checkpointed < log {
        return Err(diesel::result::Error::QueryBuilderError("the log is locked".into()));
    }
    Ok(())
}

/// The free spaces that are not all zeroes in the slice at `start`, counted from there.
fn leftovers(file: &mut File, start: u64, page_size: u64) -> DbResult<Vec<Range<usize>>> {
    let (mut slice, page_size) = (Vec::new(), page_size as usize);
    file.seek(SeekFrom::Start(start))?;
    Read::by_ref(file).take(SLICE).read_to_end(&mut slice)?;
    let (zeroes, mut found) = (vec![0; page_size], Vec::new());
    for (at, page) in (0..).step_by(page_size).zip(slice.chunks_exact(page_size)) {
        let spaces = free_spaces(page).unwrap_or_default().into_iter();
        let used = spaces.filter(|space| page.get(space.clone()) != zeroes.get(space.clone()));
        found.extend(used.map(|space| at + space.start..at + space.end));
    }
    Ok(found)
}

/// The gap between a page's pointers and its rows, and the inside of each free block among the
/// rows. `None` for a page that is no table's or index's, or that does not add up.
fn free_spaces(page: &[u8]) -> Option<Vec<Range<usize>>> {
    let number = |at: usize| Some(usize::from(u16::from_be_bytes(*page.get(at..)?.first_chunk()?)));
    let header = match page.first()? {
        2 | 5 => 12,
        10 | 13 => 8,
        _ => return None,
    };
    let rows_begin = Some(number(5)?).filter(|at| *at > 0).unwrap_or(1 << 16);
    let mut spaces = Vec::from_iter(Some(header + 2 * number(3)?..rows_begin));
    let mut block = number(1)?;
    while block != 0 {
        spaces.last().filter(|last| last.end <= block)?;
        // Its first four bytes are the next block's place, and its own size.
        spaces.push(block + 4..block + number(block + 2)?.max(4));
        block = number(block)?;
    }
    spaces.iter().all(|space| page.get(space.clone()).is_some()).then_some(spaces)
}
