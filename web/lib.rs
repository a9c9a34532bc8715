//! What `web/build` has built for browsers, embedded so that installing Varn needs no other toolchain.
//!
//! Each is compressed with gzip.

macro_rules! built {
    ($($(#[$doc:meta])* $name:ident $file:literal)*) => {
        $($(#[$doc])* pub const $name: &[u8] = include_bytes!(concat!("built/", $file, ".gz"));)*
    };
}

built! {
    /// The engine, as WebAssembly.
    ENGINE "engine.wasm"
    /// Emscripten's script for the engine.
    GLUE "glue.js"
    /// The notices of the libraries in a released page.
    LICENCES "licences.txt"
    /// The script of the worker that runs the engine.
    WORKER "worker.js"
    /// The script that tells a browser when it is too old.
    SUPPORT "support.js"
    /// The script of a released page.
    PLAYER_SCRIPT "player.js"
    /// The style of a released page.
    PLAYER_STYLE "player.css"
    /// The script of the studio.
    STUDIO_SCRIPT "studio.js"
    /// The style of the studio.
    STUDIO_STYLE "studio.css"
}
