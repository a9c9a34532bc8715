// Runs the engine off the page's thread, so that no script of an adventure can freeze the page.

import type { Request } from "../generated/runtime";
import { connect, type Ask, type Factory } from "./runtime";

/** Emscripten's script, which stands before this one, defines it. */
declare const Module: Factory;

/** The first message brings the engine and the pack, as base64. */
export interface ToWorker {
  request: Request;
  files?: { engine: string; pack: string };
}

export type FromWorker = { answer: string } | { failure: string };

let connection: Promise<Ask> | undefined;

onmessage = async ({ data: { request, files } }: MessageEvent<ToWorker>) => {
  let message: FromWorker;
  try {
    connection ??= connect(Module, decoded(files?.engine ?? ""));
    message = { answer: (await connection)(request, files && decoded(files.pack)) };
  } catch (error) {
    message = { failure: error instanceof Error ? error.message : String(error) };
  }
  postMessage(message);
};

function decoded(base64: string): Uint8Array<ArrayBuffer> {
  // Browsers have had this since 2025, and it is many times faster.
  if ("fromBase64" in Uint8Array && typeof Uint8Array.fromBase64 === "function") return Uint8Array.fromBase64(base64);
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}
