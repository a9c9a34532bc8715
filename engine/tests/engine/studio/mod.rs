//! What the studio shows and does, apart from its server.

mod cells;
mod panels;
mod timeline;
