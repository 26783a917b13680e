//! Keeps who teaches a course in step with the course's list at the platform.
//!
//! The list itself is never stored, since it names people who never came.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::OnceCell;
use tokio::time::timeout;

use super::Classroom;
use crate::domain::classroom::{Course, CourseId, Member, MemberList, MemberListing};
use crate::domain::text::http_url;
use crate::domain::{Locale, Platform, Result, Time};
use crate::persistence::access::platforms;
use crate::persistence::classroom::{courses, tokens};
use crate::persistence::{Connection, DbResult};

/// With one more try after a failure, a teacher who has left is out within five minutes.
const LIST_TRUSTED_FOR: Duration = Duration::from_mins(4);
const RETRY_AFTER: Duration = Duration::from_secs(45);

/// Somebody is waiting for a page meanwhile.
const LONGEST_READ: Duration = Duration::from_secs(5);

/// One reading of a list, which all who need it wait for together.
type Reading = Arc<OnceCell<Option<Arc<MemberList>>>>;

/// A course, and the link that its list is narrowed to.
type ListId = (CourseId, Option<String>);

/// The lists that this node has read in the last minutes.
#[derive(Default)]
pub(super) struct RecentLists(Mutex<HashMap<ListId, (Instant, Reading)>>);

impl RecentLists {
    fn reading(&self, course: &CourseId, link_id: Option<&str>, must_be_new: bool) -> Reading {
        let mut lists = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        lists.retain(|(id, _), (at, _)| {
            at.elapsed() < LIST_TRUSTED_FOR && !(must_be_new && id == course)
        });
        let new = || (Instant::now(), Reading::default());
        lists.entry((course.clone(), link_id.map(Into::into))).or_insert_with(new).1.clone()
    }
}

impl Classroom {
    /// `None` where the list cannot be had. With a link's id, it has only those who may open that link.
    pub(super) async fn member_list(
        &self,
        platform: &Platform,
        (course, link_id): (&CourseId, Option<&str>),
        url: Option<&str>,
        must_be_new: bool,
    ) -> Option<Arc<MemberList>> {
        let url = http_url(url?)?;
        let read = async || {
            let cause =
                match timeout(LONGEST_READ, self.services.members(platform, url, link_id)).await {
                    Ok(Ok(list)) => return Some(Arc::new(list)),
                    Ok(Err(failure)) => Locale::En.say(&failure.phrase),
                    Err(elapsed) => elapsed.to_string(),
                };
            log::warn!(issuer = platform.issuer, cause; "member_list_unavailable");
            None
        };
        self.recent_lists.reading(course, link_id, must_be_new).get_or_init(read).await.clone()
    }

    /// Compares the course's teachers with its list, if that is due. Returns whether it was.
    pub(crate) async fn review_staff(&self, id: &CourseId) -> Result<bool> {
        let wanted = id.clone();
        let due = self.persistence.read(move |db| {
            let Some(course) = courses::find_if_due(db, &wanted)? else { return Ok(None) };
            Ok(platforms::find(db, &wanted.issuer, &course.client_id)?.zip(course.members_url))
        });
        let Some((platform, url)) = due.await? else { return Ok(false) };
        let (list, id) =
            (self.member_list(&platform, (id, None), Some(&url), true).await, id.clone());
        let store = self.persistence.write(move |db| {
            let (mut course, now) = courses::lock(db, &id)?;
            follow_list(db, (&id, &mut course), list.as_deref(), now)?;
            courses::store(db, &id, &course)
        });
        store.await.map(|()| true)
    }
}

/// Takes in a list that has just been read, or the failure to read it. The caller holds the
/// course's lock, and stores the course.
pub(super) fn follow_list(
    db: &mut Connection,
    (id, course): (&CourseId, &mut Course),
    list: Option<&MemberList>,
    now: Time,
) -> DbResult<()> {
    course.has_list = list.is_some();
    course.list_due_at = Some(now + if course.has_list { LIST_TRUSTED_FOR } else { RETRY_AFTER });
    if course.has_list {
        for before in courses::members(db, id)? {
            let mut member = before.clone();
            member.follow(MemberListing::of(&member.person_id, list));
            store_change(db, id, Some(&before), &member)?;
        }
    }
    Ok(())
}

/// The tokens of one who no longer teaches end for good, so that no later launch revives them.
pub(super) fn store_change(
    db: &mut Connection,
    course: &CourseId,
    before: Option<&Member>,
    member: &Member,
) -> DbResult<()> {
    if before.is_some_and(Member::teaches) && !member.teaches() {
        tokens::remove_teachers(db, course, &member.person_id)?;
    }
    match before == Some(member) {
        true => Ok(()),
        false => courses::store_member(db, course, member),
    }
}
