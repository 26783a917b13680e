//! What the classroom keeps of a person, and how it forgets them.

use diesel::dsl::exists;
use diesel::prelude::*;

use crate::persistence::columns::Words;
use crate::persistence::schema::{lti_activities, lti_drafts, lti_tickets};
use crate::persistence::{Connection, DbResult};

/// Whether the person holds a teacher's pass, or is the author of a plan.
pub(crate) fn knows(connection: &mut Connection, person: &str) -> DbResult<bool> {
    let who = || Words(person.to_owned());
    let query = diesel::select(
        exists(lti_tickets::table.filter(lti_tickets::holder.eq(who())))
            .or(exists(lti_drafts::table.filter(lti_drafts::author.eq(who()))))
            .or(exists(lti_activities::table.filter(lti_activities::author.eq(who())))),
    );
    Ok(on_both!(connection, |conn| query.get_result(conn))?)
}

/// Ends the person's passes, and takes their id off the plans, which stay with their courses.
pub(crate) fn forget(connection: &mut Connection, person: &str) -> DbResult<()> {
    let (who, nobody) = (|| Words(person.to_owned()), || None::<Words>);
    on_both!(connection, |conn| {
        diesel::delete(lti_tickets::table.filter(lti_tickets::holder.eq(who()))).execute(conn)?;
        let drafts = lti_drafts::table.filter(lti_drafts::author.eq(who()));
        diesel::update(drafts).set(lti_drafts::author.eq(nobody())).execute(conn)?;
        let activities = lti_activities::table.filter(lti_activities::author.eq(who()));
        diesel::update(activities).set(lti_activities::author.eq(nobody())).execute(conn)
    })?;
    Ok(())
}

/// Everybody whom the classroom [`knows`]. An id may come more than once.
pub(crate) fn people(connection: &mut Connection) -> DbResult<Vec<String>> {
    let ids: [Vec<Option<Words>>; 3] = on_both!(connection, |conn| [
        lti_tickets::table.select(lti_tickets::holder.nullable()).distinct().load(conn)?,
        lti_drafts::table.select(lti_drafts::author).distinct().load(conn)?,
        lti_activities::table.select(lti_activities::author).distinct().load(conn)?,
    ]);
    Ok(ids.into_iter().flatten().flatten().map(|id| id.0).collect())
}
