//! An SQLite file that no server has open: a backup, or the database that one replaces.
