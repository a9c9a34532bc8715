/** Hands a file to the browser. A sandboxed frame may refuse it without a word. */
export function download(name: string, text: string) {
  // With a text type, some browsers add `.txt` to the name.
  const address = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** Any text as a short name that every system allows for a file. */
export function fileName(text: string, otherwise: string): string {
  return (text.toLowerCase().match(/[a-z0-9_]+/g) ?? [otherwise]).join("-").slice(0, 32);
}
