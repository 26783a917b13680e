//! A server on a restored copy sends nothing by itself.
