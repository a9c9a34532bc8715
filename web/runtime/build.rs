//! The flags with which Emscripten links the runtime.

const FLAGS: [&str; 10] = [
    // `-Os` needs a newer binaryen than conda-forge has.
    "-O1",
    // For finding what makes it large. `wasm-opt` takes the names out again.
    "--profiling-funcs",
    // The script is a module that gives one function, which is handed the WebAssembly and fetches nothing.
    "-sMODULARIZE",
    "-sENVIRONMENT=web",
    "-sINCOMING_MODULE_JS_API=wasmBinary,instantiateWasm",
    "-sDYNAMIC_EXECUTION=0",
    // `main` is called once for each request.
    "-sINVOKE_RUN=0",
    "-sFILESYSTEM=0",
    // Lua alone may take 128 MB.
    "-sALLOW_MEMORY_GROWTH",
    // As in a native program. Deeply nested scripts overflow the default.
    "-sSTACK_SIZE=8MB",
];

fn main() {
    println!("cargo::rerun-if-changed=streams.js");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "emscripten") {
        let streams = concat!("--js-library=", env!("CARGO_MANIFEST_DIR"), "/streams.js");
        for flag in FLAGS.into_iter().chain([streams]) {
            println!("cargo::rustc-link-arg-bins={flag}");
        }
    }
}
