// The page's side of the worker.

import type { Grid } from "../generated/engine";
import type { Request, Turn } from "../generated/runtime";
import { embedded, onceArrived } from "./embedded";
import type { FromWorker, ToWorker } from "./worker";

interface Answers {
  start: Turn;
  command: Turn;
  visit: Turn | string;
  map: Grid;
  transcript: string;
  replay: string[];
}

/** The engine stops a script after 2 seconds, so silence for this long means that it is itself stuck. */
const PATIENCE_MS = 20_000;
/** A slow phone takes a while to compile it. */
const PATIENCE_AT_START_MS = 90_000;

/** It takes one request at a time. After a failure it is of no more use. */
export class Engine {
  private worker = new Worker(URL.createObjectURL(new Blob([embedded("varn-worker")], { type: "text/javascript" })));

  async ask<R extends Request>(request: R): Promise<Answers[R["ask"]]> {
    const isStart = request.ask === "start";
    const files = isStart ? { engine: await onceArrived("varn-engine"), pack: embedded("varn-pack") } : undefined;
    return new Promise((resolve, reject) => {
      const fail = (reason: string) => {
        clearTimeout(timer);
        this.worker.terminate();
        reject(new Error(reason));
      };
      const timer = setTimeout(() => fail("it took too long"), isStart ? PATIENCE_AT_START_MS : PATIENCE_MS);
      this.worker.onerror = event => fail(event.message || "the browser would not run it");
      this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        clearTimeout(timer);
        if ("failure" in data) fail(data.failure);
        else resolve(JSON.parse(data.answer));
      };
      this.worker.postMessage({ request, files } satisfies ToWorker);
    });
  }
}
