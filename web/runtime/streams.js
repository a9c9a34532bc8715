// Emscripten's standard streams without its file system. The page's `read` and `write` stand behind them.
/* global addToLibrary, HEAPU8, HEAPU32, Module */

addToLibrary({
  fd_read: (_stream, buffers, _count, sizeRead) => {
    const bytes = Module["read"](HEAPU32[(buffers >> 2) + 1]);
    HEAPU8.set(bytes, HEAPU32[buffers >> 2]);
    HEAPU32[sizeRead >> 2] = bytes.length;
    return 0;
  },

  fd_write__deps: [],
  fd_write: (stream, buffers, count, sizeWritten) => {
    let total = 0;
    for (let buffer = buffers >> 2; count-- > 0; buffer += 2) {
      Module["write"](stream, HEAPU8.slice(HEAPU32[buffer], HEAPU32[buffer] + HEAPU32[buffer + 1]));
      total += HEAPU32[buffer + 1];
    }
    HEAPU32[sizeWritten >> 2] = total;
    return 0;
  },
});
