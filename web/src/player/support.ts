// Tells a browser that is too old for the page so. It runs by itself, since such a browser may not parse the rest.

const canPlay =
  typeof WebAssembly === "object" &&
  "Tag" in WebAssembly &&
  typeof DecompressionStream === "function" &&
  typeof Worker === "function" &&
  typeof HTMLDialogElement === "function";

if (!canPlay) {
  const message = document.createElement("p");
  message.id = "too-old";
  message.setAttribute("role", "alert");
  message.textContent =
    "This browser is too old to play this game, or has WebAssembly turned off. " +
    "It needs Chrome or Edge 99, Firefox 113, Safari 16.4, or anything later.";
  document.body.insertBefore(message, document.body.firstChild);
}

export {};
