//! Telling a restored copy from the database that it was made of.
