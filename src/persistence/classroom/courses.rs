//! Courses, and the people who have launched from them.

use diesel::prelude::*;

use crate::domain::Time;
use crate::domain::classroom::{Course, CourseId, CourseRole, Member};
use crate::persistence::columns::{DbEnum, DbJson, DbText, DbTime};
use crate::persistence::rows::{text, words};
use crate::persistence::schema::{lti_courses, lti_members};
use crate::persistence::{Connection, DbResult};

#[derive(Queryable, Selectable, AsChangeset)]
#[diesel(table_name = lti_courses, treat_none_as_null = true)]
struct CourseRow {
    client_id: DbText,
    members_url: Option<DbText>,
    list_due_at: Option<DbTime>,
    has_list: bool,
    has_groups: bool,
}

#[derive(Queryable, Selectable, Insertable, AsChangeset)]
#[diesel(table_name = lti_members, treat_none_as_default_value = false, treat_none_as_null = true)]
struct MemberRow {
    person_id: DbText,
    group_ids: DbJson<Vec<String>>,
    taught_as: Option<DbEnum<CourseRole>>,
    taught_at: Option<DbTime>,
    is_assistant: bool,
    listed_as: Option<DbEnum<CourseRole>>,
    has_selected_content: bool,
}

impl From<MemberRow> for Member {
    fn from(row: MemberRow) -> Self {
        Self {
            person_id: row.person_id.0,
            groups: row.group_ids.0,
            taught_as: row.taught_as.map(|role| role.0),
            taught_at: row.taught_at.map(|at| at.0),
            is_assistant: row.is_assistant,
            listed_as: row.listed_as.map(|role| role.0),
            has_selected_content: row.has_selected_content,
        }
    }
}

fn key(course: &CourseId) -> (DbText, DbText) {
    (DbText(course.issuer.clone()), DbText(course.id.clone()))
}

/// A course of which nothing is stored has no list and no groups.
pub(crate) fn find(connection: &mut Connection, course: &CourseId) -> DbResult<Course> {
    let query = lti_courses::table.find(key(course));
    let row = on_both!(connection, |conn| {
        query.select(CourseRow::as_select()).get_result(conn).optional()
    })?;
    Ok(row.map_or_else(Course::default, |row: CourseRow| Course {
        client_id: row.client_id.0,
        members_url: text(row.members_url),
        list_due_at: row.list_due_at.map(|at| at.0),
        has_list: row.has_list,
        has_groups: row.has_groups,
    }))
}

/// The course and the time. Nobody else changes the course or its members until the commit.
pub(crate) fn lock(connection: &mut Connection, course: &CourseId) -> DbResult<(Course, Time)> {
    use lti_courses::{client_id, course_id, has_list, issuer};
    let (site, id) = key(course);
    on_both!(connection, |conn| {
        diesel::insert_into(lti_courses::table)
            .values((issuer.eq(site), course_id.eq(id), client_id.eq("")))
            .on_conflict((issuer, course_id))
            .do_update()
            .set(has_list.eq(has_list))
            .execute(conn)
    })?;
    Ok((find(connection, course)?, connection.now()?))
}

pub(crate) fn store(connection: &mut Connection, id: &CourseId, course: &Course) -> DbResult<()> {
    let update = diesel::update(lti_courses::table.find(key(id))).set(CourseRow {
        client_id: DbText(course.client_id.clone()),
        members_url: words(&course.members_url),
        list_due_at: course.list_due_at.map(DbTime),
        has_list: course.has_list,
        has_groups: course.has_groups,
    });
    connection.execute(update)
}

/// The course, if its teachers are due to be compared with its list.
pub(crate) fn find_if_due(connection: &mut Connection, id: &CourseId) -> DbResult<Option<Course>> {
    let (course, now) = (find(connection, id)?, connection.now()?);
    let is_due = course.members_url.is_some() && course.list_due_at <= Some(now);
    Ok(is_due.then_some(course))
}

pub(crate) fn member(
    connection: &mut Connection,
    course: &CourseId,
    person: &str,
) -> DbResult<Option<Member>> {
    let (site, id) = key(course);
    let query = lti_members::table.find((site, id, DbText(person.into())));
    let row: Option<MemberRow> = on_both!(connection, |conn| {
        query.select(MemberRow::as_select()).get_result(conn).optional()
    })?;
    Ok(row.map(Into::into))
}

pub(crate) fn members(connection: &mut Connection, course: &CourseId) -> DbResult<Vec<Member>> {
    let (site, id) = key(course);
    let query =
        lti_members::table.filter(lti_members::issuer.eq(site).and(lti_members::course_id.eq(id)));
    let rows: Vec<MemberRow> =
        on_both!(connection, |conn| query.select(MemberRow::as_select()).load(conn))?;
    Ok(rows.into_iter().map(Into::into).collect())
}

pub(crate) fn store_member(
    connection: &mut Connection,
    course: &CourseId,
    member: &Member,
) -> DbResult<()> {
    use lti_members::{course_id, issuer, person_id};
    let (site, id) = key(course);
    let row = MemberRow {
        person_id: DbText(member.person_id.clone()),
        group_ids: DbJson(member.groups.clone()),
        taught_as: member.taught_as.map(DbEnum),
        taught_at: member.taught_at.map(DbTime),
        is_assistant: member.is_assistant,
        listed_as: member.listed_as.map(DbEnum),
        has_selected_content: member.has_selected_content,
    };
    on_both!(connection, |conn| {
        diesel::insert_into(lti_members::table)
            .values((issuer.eq(site), course_id.eq(id), &row))
            .on_conflict((issuer, course_id, person_id))
            .do_update()
            .set(&row)
            .execute(conn)
    })?;
    Ok(())
}
