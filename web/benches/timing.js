export const median = times => [...times].sort((a, b) => a - b)[times.length >> 1];

export const summary = times => `median ${median(times).toFixed(1)} ms, from ${Math.min(...times).toFixed(0)} to ${Math.max(...times).toFixed(0)}`;

/** For each command, the milliseconds from Enter until the frame with its reply has been painted. */
export function timeCommands(page, commands, pause = 30) {
  return page.evaluate(
    async ([commands, pause]) => {
      const [log, box] = [document.querySelector("[role=log]"), document.querySelector("[aria-label=Command]")];
      const times = [];
      for (const command of commands) {
        // A player's keys come at any moment between two frames.
        if (pause) await new Promise(resolve => setTimeout(resolve, pause * (1 + Math.random())));
        const replied = new Promise(resolve => {
          const observer = new MutationObserver(() => (observer.disconnect(), resolve()));
          observer.observe(log, { childList: true });
        });
        const start = performance.now();
        box.value = command;
        box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
        await replied;
        // A task that is queued during a frame runs once that frame has been painted.
        if (pause) await new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
        times.push(performance.now() - start);
      }
      return times;
    },
    [commands, pause],
  );
}
