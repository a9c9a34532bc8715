// Calls into the engine's WebAssembly. It uses nothing of a page, so a worker and the tests can both run it.

import type { Request } from "../generated/runtime";

interface Module {
  _main(count: number, values: number): number;
  /** Takes up to this many bytes from standard input. */
  read(most: number): Uint8Array;
  write(stream: number, bytes: Uint8Array): void;
}

type Instantiate = (imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) => object;

/** The function that Emscripten's script defines. */
export type Factory = (options: { instantiateWasm: Instantiate }) => Promise<Module>;

/** Gives the answer as JSON text, or throws. */
export type Ask = (request: Request, bytes?: Uint8Array) => string;

export async function connect(factory: Factory, gzipped: Uint8Array<ArrayBuffer>): Promise<Ask> {
  const unpacked = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  const code = await WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
  const module = await new Promise<Module>((resolve, reject) => {
    const instantiateWasm: Instantiate = (imports, receive) => WebAssembly.instantiate(code, imports).then(receive, reject);
    factory({ instantiateWasm }).then(resolve, reject);
  });
  return (request, bytes = new Uint8Array()) => {
    const input = [new TextEncoder().encode(`${JSON.stringify(request)}\n`), bytes];
    module.read = most => {
      while (input[0]?.length === 0) input.shift();
      const rest = input[0] ?? new Uint8Array();
      input[0] = rest.subarray(most);
      return rest.subarray(0, most);
    };
    const streams = [0, 1, 2].map(() => ({ text: "", decoder: new TextDecoder() }));
    module.write = (number, written) => {
      const stream = streams[number];
      if (stream) stream.text += stream.decoder.decode(written, { stream: true });
    };
    if (module._main(0, 0) !== 0) throw new Error(streams[2]?.text.trim());
    return streams[1]?.text ?? "";
  };
}
