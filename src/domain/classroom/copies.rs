//! Which plans a link may have been copied with.
//!
//! No platform says which link a copy was made of, or when: a backup may be years old. So any plan
//! that a related link ever had is possible. Titles only put the possible ones in order.

use std::cmp::Reverse;

use super::{PlanVersion, ResourceLink};

/// What Moodle adds to the name of a duplicate, in the languages that Organizer speaks.
const COPY_SUFFIXES: [&str; 2] = [" (copy)", " (cópia)"];

/// Whether `link` is a copy, and not the link that a draft of this title was entered for. `related`
/// are the draft's plans. The title tells a duplicate that is opened before its original.
pub(crate) fn is_copy(link: &ResourceLink, title: Option<&str>, related: &[PlanVersion]) -> bool {
    let added = link.title.as_deref().zip(title).and_then(|(own, title)| own.strip_prefix(title));
    let shows_it = |other: &PlanVersion| match &other.link_id {
        None => other.authored.course_id != link.course.id,
        Some(id) => *id != link.id && may_come_before(other, link),
    };
    added.is_some_and(|added| COPY_SUFFIXES.iter().any(|it| added.starts_with(it)))
        || related.iter().any(shows_it)
}

/// Moodle numbers links as they are made, and nothing is a copy of what was made after it.
fn may_come_before(other: &PlanVersion, link: &ResourceLink) -> bool {
    number_of(other).zip(link.id.parse().ok()).is_none_or(|(theirs, own)| theirs < own)
}

fn number_of(version: &PlanVersion) -> Option<u64> {
    version.link_id.as_deref()?.parse().ok()
}

/// The different plans among `related` that `link` may have come with, the likeliest first.
pub(crate) fn possible_plans(
    link: &ResourceLink,
    earlier_courses: &[String],
    mut related: Vec<PlanVersion>,
) -> Vec<PlanVersion> {
    related.retain(|other| may_come_before(other, link));

    // A copy keeps its title or adds to it, so the longest title that this one begins with is best.
    related.sort_by_key(|other| {
        let begins = |title: &&String| link.title.iter().any(|own| own.starts_with(*title));
        let likeness = other.title.as_ref().filter(begins).map(String::len);
        let mut courses = [&link.course.id].into_iter().chain(earlier_courses);
        let distance = courses.position(|id| *id == other.authored.course_id);
        (
            Reverse(likeness),
            distance.unwrap_or(usize::MAX),
            Reverse(other.version),
            number_of(other),
        )
    });

    let mut possible = Vec::<PlanVersion>::new();
    let as_copied = |version: &PlanVersion| version.authored.plan.clone().without_closing_time();
    for version in related {
        let plan = as_copied(&version);
        if possible.iter().all(|kept| as_copied(kept) != plan) {
            possible.push(version);
        }
    }
    possible
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::classroom::{AuthoredPlan, CourseId, Plan};

    fn version(course: &str, link: &str, title: &str, version: u32, asks: &str) -> PlanVersion {
        let plan = Plan { question: Some(asks.into()), ..Plan::default() };
        PlanVersion {
            id: uuid::Uuid::now_v7().into(),
            version,
            authored: AuthoredPlan {
                plan,
                course_id: course.into(),
                author: None,
                is_borrowed: false,
            },
            saved_at: None,
            link_id: Some(link.into()),
            title: Some(title.into()),
            course_title: None,
        }
    }

    #[test]
    fn every_plan_of_an_older_link_is_possible_in_the_order_of_title_course_and_version() {
        let related = vec![
            version("unrelated", "5", "Week 2", 2, "imported"),
            version("first", "1", "Week 1", 1, "first"),
            version("second", "12", "Week 2", 1, "first"),
            version("second", "12", "Week 2", 2, "edited"),
            version("third", "30", "Week 2", 2, "of a younger link"),
        ];
        let link = ResourceLink {
            course: CourseId { issuer: String::new(), id: "third".into() },
            id: "22".into(),
            client_id: String::new(),
            course_title: None,
            title: Some("Week 2 (copy)".into()),
            description: None,
            line_item: None,
            sends_groups: true,
        };
        let possible = possible_plans(&link, &["second".into(), "first".into()], related);
        let asked: Vec<_> = possible.into_iter().flat_map(|it| it.authored.plan.question).collect();
        assert_eq!(asked, ["edited", "first", "imported"]);
    }
}
