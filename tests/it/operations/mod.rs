//! Commands, databases, crashes and upgrades.

mod backup;
mod commands;
mod copy;
mod crashes;
mod database;
mod demo;
mod doctor;
mod erasure;
mod faults;
mod first_start;
mod nodes;
mod operating;
mod overload;
mod released_databases;
mod restore;
mod retention;
mod retention_in_class;
mod upgrading;
mod verify;
