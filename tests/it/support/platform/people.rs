//! Who is in the stand-in platform's courses, as Moodle 5.1 launches and lists them.

use std::collections::BTreeMap;

use serde_json::{Value, json};

pub(crate) const TEACHER: u64 = 3;

/// Those up to this id are students, unless a test gives them another role.
const LAST_STUDENT: u64 = 30;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Student,
    Teacher,
    /// Moodle's non-editing teacher.
    Assistant,
    /// Somebody with a teacher's rights who is not enrolled.
    Manager,
    /// A teacher who has used "Switch role".
    TeacherAsStudent,
    Unenrolled,
}

/// They are the same in every course.
pub(crate) struct People {
    pub roles: BTreeMap<u64, Role>,
    /// Such as `3,7`.
    pub groups: BTreeMap<u64, &'static str>,
    /// With "Restrict access", the few students who may open the links.
    pub allowed_in_links: Option<Vec<u64>>,
}

impl Default for People {
    fn default() -> Self {
        let students = (5..=LAST_STUDENT).map(|user| (user, Role::Student));
        let roles = students.chain([(TEACHER, Role::Teacher)]).collect();
        Self { roles, groups: BTreeMap::new(), allowed_in_links: None }
    }
}

impl People {
    pub(crate) fn enrol(&mut self, user: u64, role: Role, groups: &'static str) {
        self.roles.insert(user, role);
        self.groups.insert(user, groups);
    }

    /// Their role in a launch, and their name.
    pub(super) fn launched(&self, user: u64) -> (&'static str, String) {
        let (role, name) = match self.roles.get(&user) {
            Some(Role::Teacher | Role::Assistant | Role::Manager) => ("Instructor", "Teacher"),
            Some(Role::TeacherAsStudent) => ("Learner", "Teacher"),
            Some(Role::Student | Role::Unenrolled) | None => ("Learner", "Student"),
        };
        (role, format!("{name} {user}"))
    }

    /// The members that Names and Roles lists, the highest id first.
    pub(super) fn listed(&self) -> Vec<Value> {
        let member = |(user, role): (&u64, &Role)| {
            let role = match role {
                Role::Teacher | Role::TeacherAsStudent => "Instructor",
                Role::Student | Role::Assistant => "Learner",
                Role::Manager | Role::Unenrolled => return None,
            };
            let (id, name) = (user.to_string(), self.launched(*user).1);
            Some(json!({ "status": "Active", "user_id": id, "name": name, "roles": [role] }))
        };
        self.roles.iter().rev().filter_map(member).collect()
    }
}
