//! Copies of what play has changed.
