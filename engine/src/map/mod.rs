//! A picture of the rooms.
