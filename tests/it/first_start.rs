//! What a start or a command creates, and what it leaves alone.
