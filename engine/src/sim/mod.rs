//! Fights an encounter many times.
