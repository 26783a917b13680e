//! Sessions, their messages and their timelines.

/// Gives a struct one builder method for each of these optional texts.
macro_rules! text_setters {
    ($($field:ident),+) => {$(
        #[doc = concat!("Sets `", stringify!($field), "`.")]
        #[must_use]
        pub fn $field(mut self, $field: impl Into<String>) -> Self {
            self.$field = Some($field.into());
            self
        }
    )+};
}

pub(super) mod details;
pub(super) mod diagnosis;
pub(super) mod message;
pub(super) mod payload;
pub(super) mod session;
pub(super) mod step;
pub(super) mod student_view;
pub(super) mod timeline;
pub(super) mod turn;
