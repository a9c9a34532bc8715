// One game's saves in the browser's storage, which other tabs and games share, and which may be full or refused.
//
// It is `localStorage`, because a write to that is done before the reply is shown. No turn that was seen can be lost.

export const AUTOSAVE = "autosave";

export class SaveStore {
  /** What storage has not taken, each with what storage held under its name at the time. */
  private unstored = new Map<string, { text: string; over: string | null }>();
  /** The saves as the engine has them. */
  private inEngine = new Map<string, string>();

  /** New saves go in the first folder. */
  constructor(private folders: string[]) {}

  /** Whether the browser lets this page keep anything at all. */
  static isAllowed(): boolean {
    try {
      return typeof localStorage.length === "number";
    } catch {
      return false;
    }
  }

  all(): Map<string, string> {
    const saves = this.stored();
    for (const [name, { text, over }] of this.unstored) {
      // If another tab has saved under this name since, the engine must see that in order to keep it.
      if ((saves.get(name) ?? null) === over || name !== AUTOSAVE) saves.set(name, text);
    }
    return saves;
  }

  /** The names of the saves that will be gone when the page closes. */
  unstoredNames(): string[] {
    return [...this.unstored.keys()];
  }

  /** What the engine has yet to be told: the text of each save that has changed, or null if it is gone. */
  takeChanges(): Record<string, string | null> {
    const [before, now] = [this.inEngine, this.all()];
    this.inEngine = now;
    const names = new Set([...before.keys(), ...now.keys()]);
    return Object.fromEntries([...names].filter(name => before.get(name) !== now.get(name)).map(name => [name, now.get(name) ?? null]));
  }

  forgetEngine() {
    this.inEngine = new Map();
  }

  /** Takes what the engine has written. */
  write(saves: Record<string, string>) {
    for (const [name, text] of Object.entries(saves)) {
      this.hold(name, text);
      this.inEngine.set(name, text);
    }
    this.flush();
  }

  /** Keeps a save in the page, until `flush`. */
  hold(name: string, text: string) {
    this.unstored.set(name, { text, over: this.stored().get(name) ?? null });
  }

  /** Stores all that it can. */
  flush() {
    const names = this.unstoredNames().sort((a, b) => Number(a === AUTOSAVE) - Number(b === AUTOSAVE));
    for (const name of names) {
      // The autosave in storage may be the only copy of a game whose numbered save did not fit.
      if (name === AUTOSAVE && this.unstoredNames().some(other => other.startsWith(`${AUTOSAVE}-`))) return;
      try {
        localStorage.setItem(this.prefixes()[0] + name, this.unstored.get(name)?.text ?? "");
        this.unstored.delete(name);
      } catch {
        // It stays among the unstored, of which the player is told.
      }
    }
  }

  remove(name: string) {
    this.unstored.delete(name);
    if (SaveStore.isAllowed()) this.prefixes().forEach(prefix => localStorage.removeItem(prefix + name));
    this.flush();
  }

  private prefixes(): string[] {
    return this.folders.map(folder => `varn:${folder}:`);
  }

  private stored(): Map<string, string> {
    const saves = new Map<string, string>();
    if (!SaveStore.isAllowed()) return saves;
    const keys = Array.from({ length: localStorage.length }, (_, place) => localStorage.key(place) ?? "");
    for (const prefix of this.prefixes().reverse()) {
      for (const key of keys.filter(key => key.startsWith(prefix))) saves.set(key.slice(prefix.length), localStorage.getItem(key) ?? "");
    }
    return saves;
  }
}
