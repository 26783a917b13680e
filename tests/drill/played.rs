//! What one client was told about one session.

use serde_json::Value;

#[derive(Default)]
pub(crate) struct Played {
    pub id: String,
    /// The Moodle user.
    pub user: u64,
    /// The link that it was launched from.
    pub link: Option<usize>,
    /// In the order of the transcript, each with its `turn_number`, `role` and `content`. A saved one
    /// has its `id` too.
    pub acknowledged: Vec<Value>,
    /// The student left during a turn, which may or may not have got its reply.
    pub was_left: bool,
    /// Each with its `turn_number` and `found_by`, oldest first.
    pub concerns: Vec<Value>,
    pub has_ended: bool,
    /// The points that were last given, and not taken back.
    pub mark: Option<f64>,
    pub is_erased: bool,
    /// What a server that keeps its promises cannot have answered.
    pub surprises: Vec<String>,
}

impl Played {
    pub(crate) fn path(&self, rest: &str) -> String {
        format!("/v1/sessions/{}{rest}", self.id)
    }

    /// The number that each message has of its own, and that escaping leaves as it is.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = &str> {
        let texts = self.acknowledged.iter().filter_map(|message| message["content"].as_str());
        texts.filter_map(|text| text.split(|c: char| !c.is_ascii_digit()).find(|it| it.len() > 12))
    }
}
