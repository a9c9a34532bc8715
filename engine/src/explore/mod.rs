//! A player that explores by itself.
