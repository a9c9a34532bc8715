//! Moments of a game to go back to.
