//! The users, courses and notes of the stand-in Moodle, and its functions as Moodle 5.1 answers.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::{CREATE_NOTE, FIND_USER, FUNCTIONS, LIST_COURSES, LIST_NOTES, SITE_INFO, SUBMIT};

pub(crate) const TOKEN: &str = "0123456789abcdef0123456789abcdef";
pub(crate) const STUDENT: u64 = 5;
pub(crate) const COURSE: u64 = 4;

/// Users 1 to 4 exist and are in no course; 3 and 4 share an idnumber. Users 5 up to this one are
/// in `COURSE`.
const LAST_USER: u64 = 90_000;

pub(super) type Form = HashMap<String, String>;

#[derive(Debug, Clone)]
pub(crate) struct Note {
    pub user: u64,
    pub course: u64,
    pub text: String,
}

#[derive(Default)]
pub(crate) struct Site {
    pub notes: Vec<Note>,
    /// What `SUBMIT` was given.
    pub submissions: Vec<String>,
    /// What `SITE_INFO` leaves out of the service's functions.
    pub unlisted: Option<&'static str>,
    pub has_notes_off: bool,
    pub lacks_notes_manage: bool,
    pub(super) calls: HashMap<String, usize>,
}

pub(crate) fn exception(class: &str, code: &str, message: &str) -> Value {
    json!({ "exception": class, "errorcode": code, "message": message })
}

impl Site {
    pub(super) fn perform(&mut self, form: &Form) -> Value {
        assert_eq!(form["moodlewsrestformat"], "json");
        if form["wstoken"] != TOKEN {
            return exception(r"core\exception\moodle_exception", "invalidtoken", "Invalid token");
        }
        if form.values().any(|value| value.contains('\0')) {
            return invalid_parameter();
        }
        let number = |name: &str| form[name].parse::<u64>().unwrap();
        match form["wsfunction"].as_str() {
            SITE_INFO => self.info(),
            FIND_USER => find_user(&form["field"], &form["values[0]"]),
            LIST_COURSES if (STUDENT..=LAST_USER).contains(&number("userid")) => {
                json!([{ "id": COURSE, "shortname": "c1" }])
            }
            LIST_COURSES => json!([]),
            LIST_NOTES if number("userid") <= LAST_USER && number("courseid") == COURSE => {
                self.list_notes(number("userid"))
            }
            CREATE_NOTE => {
                assert_eq!(
                    (&*form["notes[0][publishstate]"], &*form["notes[0][format]"]),
                    ("course", "1")
                );
                self.notes.push(Note {
                    user: number("notes[0][userid]"),
                    course: number("notes[0][courseid]"),
                    text: form["notes[0][text]"].clone(),
                });
                json!([{ "noteid": self.notes.len() }])
            }
            SUBMIT => {
                self.submissions.push(form["session_data"].clone());
                json!({ "success": true, "submission_id": self.submissions.len() })
            }
            _ => exception("dml_missing_record_exception", "invalidrecordunknown", "No record"),
        }
    }

    fn info(&self) -> Value {
        let listed = FUNCTIONS.into_iter().filter(|name| Some(*name) != self.unlisted);
        json!({
            "userid": 2,
            "release": "5.1.3",
            "userprivateaccesskey": "PRIVATE",
            "functions": listed.map(|name| json!({ "name": name })).collect::<Value>(),
            "advancedfeatures": [{ "name": "enablenotes", "value": u8::from(!self.has_notes_off) }],
        })
    }

    fn list_notes(&self, user: u64) -> Value {
        let theirs = self.notes.iter().zip(1..).filter(|(note, _)| note.user == user);
        let notes: Value = theirs
            .map(|(note, id)| json!({ "id": id, "courseid": note.course, "userid": user, "content": note.text }))
            .collect();
        json!({ "sitenotes": [], "coursenotes": notes, "canmanagecoursenotes": !self.lacks_notes_manage })
    }
}

fn find_user(field: &str, value: &str) -> Value {
    match (field, value) {
        ("username", name) if name != name.to_lowercase() => invalid_parameter(),
        ("username", "s1") | ("idnumber", "ID-s1") | ("email", "s1@example.invalid") => {
            json!([{ "id": STUDENT, "username": "s1" }])
        }
        ("id", "1") => json!([{ "id": 1, "username": "guest" }]),
        ("idnumber", "shared") => json!([{ "id": 3 }, { "id": 4 }]),
        _ => json!([]),
    }
}

fn invalid_parameter() -> Value {
    exception(r"core\exception\invalid_parameter_exception", "invalidparameter", "Invalid value")
}
