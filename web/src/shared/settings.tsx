// How a reader likes the page, which every Varn page on the same host shares.

import { effect, signal } from "@preact/signals";

const KEY = "varn:settings";
const THEMES = { system: "Follow the device", light: "Light", dark: "Dark" };
const SIZES = [80, 90, 100, 115, 130, 150, 175];
const DEFAULTS = { theme: "system", size: 100, buttons: true, map: true };

export type Settings = typeof DEFAULTS;

export const settings = signal(stored());

export function changeSettings(change: Partial<Settings>) {
  settings.value = { ...settings.value, ...change };
  try {
    localStorage.setItem(KEY, JSON.stringify(settings.value));
  } catch {
    // They still hold until the page closes.
  }
}

function stored(): Settings {
  try {
    const read: Settings = { ...DEFAULTS, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
    return read.theme in THEMES && SIZES.includes(read.size) ? read : DEFAULTS;
  } catch {
    return DEFAULTS;
  }
}

effect(() => {
  const { theme, size } = settings.value;
  document.documentElement.dataset["theme"] = theme;
  document.documentElement.style.setProperty("--text-scale", String(size / 100));
});

export function Appearance({ hasButtons }: { hasButtons: boolean }) {
  const { theme, size, buttons } = settings.value;
  const resize = (step: number) => () => changeSettings({ size: SIZES[SIZES.indexOf(size) + step] ?? size });
  return (
    <div class="appearance">
      <label>
        Theme{" "}
        <select value={theme} onChange={event => changeSettings({ theme: event.currentTarget.value })}>
          {Object.entries(THEMES).map(([value, label]) => <option value={value}>{label}</option>)}
        </select>
      </label>
      <div class="row" role="group" aria-label="Text size">
        <button onClick={resize(-1)}>Smaller text</button>
        <button onClick={resize(1)}>Larger text</button>
        <output>{size}%</output>
      </div>
      {hasButtons && (
        <label>
          <input type="checkbox" checked={buttons} onChange={() => changeSettings({ buttons: !buttons })} /> Show buttons to tap
        </label>
      )}
    </div>
  );
}
