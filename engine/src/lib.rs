//! The engine.
mod diagnostic;
mod dice;
mod event;
mod load;
mod model;
mod narrate;
mod parser;
mod rules;
mod source;
mod world;
