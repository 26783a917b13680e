//! All that is stored of one person, row by row, for their export.
//!
//! It leaves out what is not theirs: a course's expected answers, notes to the tutor and chapter
//! texts, anything of another student, and the hashes of tokens.

/// A struct of these columns for each table, which reads them and is written as JSON.
macro_rules! records {
    ($($record:ident of $table:ident { $($(#[$meta:meta])* $column:ident: $type:ty,)+ })+) => {$(
        #[derive(diesel::Queryable, diesel::Selectable, serde::Serialize)]
        #[diesel(table_name = $table)]
        struct $record {
            $($(#[$meta])* $column: $type,)+
        }
    )+};
}

/// The rows of a table in which a column has this value, in the order of these columns.
macro_rules! rows {
    ($connection:expr, $record:ident, $table:ident.$column:ident == $value:expr, by $($order:ident),+) => {
        on_both!($connection, |conn| {
            let query = $table::table.filter($table::$column.eq($value)).order(($($table::$order,)+));
            query.select($record::as_select()).load(conn)
        })?
    };
}

mod person;
mod session;

pub(crate) use person::{PersonRecord, of_person};
pub(crate) use session::of_session;
