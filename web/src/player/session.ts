// A player's sitting: commands go to the engine in turn, and its answers to the screen and the saves.

import { batch, signal } from "@preact/signals";
import type { Grid, Line, PageFrame } from "../generated/engine";
import type { Turn } from "../generated/runtime";
import { download, fileName } from "../shared/download";
import type { Entry } from "../shared/log";
import { storyColumns } from "../shared/play-area";
import type { Details } from "./embedded";
import { Engine } from "./engine";
import { AUTOSAVE, SaveStore } from "./save-store";

export interface TextFile {
  name: string;
  text: string;
}

const LARGEST_SAVE = 32 << 20;
const LARGEST_CHARACTER = 1 << 20;
const LARGEST_SEED = 2n ** 64n - 1n;

const note = (text: string): Line => ({ text, style: "note" });
const reasonOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export class Session {
  readonly entries = signal<Entry[]>([]);
  readonly frame = signal<PageFrame | null>(null);
  readonly grid = signal<Grid | null>(null);
  /** Whether an earlier game is waiting, and the player has yet to choose. */
  readonly canContinue = signal(false);
  /** The saves that the browser would not keep. */
  readonly unstored = signal<string[]>([]);
  /** The file that was last handed to the browser, until play goes on. */
  readonly downloaded = signal<TextFile | null>(null);
  /** The player as a character's file, once the game is won. A visitor is one who came from such a file. */
  readonly survivor = signal<(TextFile & { isVisitor: boolean }) | null>(null);
  /** Why the game cannot be played. */
  readonly failure = signal<string | null>(null);
  readonly saves: SaveStore;

  private engine?: Engine;
  private queue: Promise<unknown> = Promise.resolve();
  /** This tab's last autosave. The one in storage may be another tab's. */
  private lastMoment: string | null = null;
  /** The play up to each time that the engine had to be started again, as comments for the transcript. */
  private crashes = "";

  constructor(readonly details: Details) {
    this.saves = new SaveStore(details.save_folders);
    this.entries.value = [{ id: 0, command: null, lines: details.opening }];
    this.canContinue.value = this.saves.all().has(AUTOSAVE);
    this.enqueue(async () => {
      const { frame } = await this.startEngine();
      batch(() => {
        this.entries.value = [{ id: 0, command: null, lines: frame.lines.concat(errorLines(frame)) }];
        this.frame.value = frame;
      });
    });
  }

  /** Lines that come before the engine is ready wait their turn. */
  play(line: string) {
    const isResuming = this.canContinue.value && line.trim() === "";
    this.canContinue.value = false;
    this.enqueue(async () => void (await this.playNow(isResuming ? `restore ${AUTOSAVE}` : line)));
  }

  /** Restores a save from the player's own disk, and keeps it among the others if it is one. */
  load(file: File) {
    this.canContinue.value = false;
    this.enqueue(async () => {
      const text = file.size > LARGEST_SAVE ? null : await file.text().catch(() => null);
      if (text === null) return this.add(null, [note(`${file.name} cannot be read, or is too large to be a save.`)]);
      await this.restoreText(fileName(file.name.replace(/\.[^.]*$/, ""), "loaded"), text);
    });
  }

  /** Starts a new game as the character in a file from the player's own disk. */
  visit(file: File) {
    this.enqueue(async () => {
      const contents = file.size > LARGEST_CHARACTER ? null : await file.arrayBuffer().catch(() => null);
      const answer = contents && (await this.engine?.ask({ ask: "visit", seed: newSeed(), name: file.name, bytes: [...new Uint8Array(contents)] }));
      if (!answer || typeof answer === "string") return this.add(null, [note(`${file.name} cannot be played: ${answer ?? "it cannot be read, or is too large"}.`)]);
      [this.canContinue.value, this.lastMoment] = [false, null];
      this.show(null, answer);
    });
  }

  /** The game as it stands, unless nothing has been played. */
  presentSave(): TextFile | null {
    return this.lastMoment === null ? null : { name: `${this.fileStem()}.save`, text: this.lastMoment };
  }

  download(file: TextFile) {
    download(file.name, file.text);
    this.downloaded.value = file;
  }

  downloadTranscript() {
    this.enqueue(async () => this.giveTranscript((await this.engine?.ask({ ask: "transcript" })) ?? ""));
  }

  removeSave(name: string) {
    this.saves.remove(name);
    this.unstored.value = this.saves.unstoredNames();
  }

  /** The map waits until the reply has been shown. */
  updateMap() {
    this.enqueue(async () => {
      const grid = (await this.engine?.ask({ ask: "map" })) ?? null;
      if (JSON.stringify(grid) !== JSON.stringify(this.grid.value)) this.grid.value = grid;
    });
  }

  private enqueue(work: () => Promise<void>) {
    this.queue = this.queue
      .then(() => (this.failure.value === null ? work() : undefined))
      .catch(error => (this.failure.value = reasonOf(error)));
  }

  private startEngine(): Promise<Turn> {
    this.engine = new Engine();
    this.saves.forgetEngine();
    return this.engine.ask({ ask: "start", seed: newSeed() });
  }

  private async playNow(line: string): Promise<Turn | undefined> {
    try {
      const turn = await this.engine?.ask({ ask: "command", line, width: storyColumns(), saves: this.saves.takeChanges() });
      if (turn) this.show(line, turn);
      return turn;
    } catch (error) {
      await this.recover(line, reasonOf(error));
      return undefined;
    }
  }

  private show(line: string | null, { frame, written, kept, autosave_failure, visitor, survivor }: Turn) {
    this.saves.write(written);
    this.lastMoment = written[AUTOSAVE] ?? this.lastMoment;
    const unstored = this.saves.unstoredNames();
    const notes = [
      ...kept.map(name => `The earlier game is kept: RESTORE ${name.toUpperCase()} goes back to it.`),
      ...unstored
        .filter(name => name in written && !name.startsWith(AUTOSAVE))
        .map(name => `The browser would not store "${name}", so it lasts only while this page is open. Download it from the menu.`),
      ...(autosave_failure === null ? [] : [`This turn could not be saved: ${autosave_failure}.`]),
      ...(frame.quit ? [unstored.length > 0 ? "Download your game before you close this page." : "You can close this page, or play on."] : []),
    ];
    batch(() => {
      this.downloaded.value = null;
      if (frame.transcript !== null) this.giveTranscript(frame.transcript);
      const given = frame.transcript === null ? [] : [note(`Send ${this.fileStem()}.transcript to the author, who can replay it exactly.`)];
      this.add(line, [...frame.lines, ...errorLines(frame), ...given, ...notes.map(note)]);
      this.frame.value = frame;
      this.survivor.value = survivor === null ? null : { name: visitor ?? "character.toml", text: survivor, isVisitor: visitor !== null };
      if (unstored.join() !== this.unstored.value.join()) this.unstored.value = unstored;
    });
  }

  private add(command: string | null, lines: Line[]) {
    this.entries.value = [...this.entries.value, { id: this.entries.value.length, command, lines }];
  }

  private async restoreText(wanted: string, text: string) {
    const saves = this.saves.all();
    const start = wanted.startsWith(AUTOSAVE) ? "loaded" : wanted;
    let name = start;
    for (let number = 2; (saves.get(name) ?? text) !== text; number++) name = `${start}-${number}`;
    this.saves.hold(name, text);
    const turn = await this.playNow(`restore ${name}`);
    if (!saves.has(name) && !turn?.frame.events.some(event => event.kind === "restored")) this.removeSave(name);
  }

  /** Starts a new engine, and goes back to the turn before. */
  private async recover(line: string, reason: string) {
    const moment = this.lastMoment;
    this.lastMoment = null;
    this.crashes += `\n# The page's engine stopped at "${line}": ${reason}`.replace(/(?!^)\s+/g, " ");
    this.add(line, [note(`The game had to be stopped (${reason}). It goes on from the turn before.`)]);
    this.frame.value = (await this.startEngine()).frame;
    if (moment !== null) await this.restoreText("recovered", moment);
  }

  private giveTranscript(text: string) {
    this.download({ name: `${this.fileStem()}.transcript`, text: this.crashes ? `${text}${this.crashes}\n` : text });
  }

  private fileStem(): string {
    return fileName(this.details.about.title, "game");
  }
}

function newSeed(): string {
  const asked = new URLSearchParams(location.hash.slice(1)).get("seed") ?? "";
  const isSeed = /^\d{1,20}$/.test(asked) && BigInt(asked) <= LARGEST_SEED;
  return isSeed ? asked : String(Math.floor(Math.random() * 1e6));
}

function errorLines({ diagnostics }: PageFrame): Line[] {
  return diagnostics.map(({ file, line, message }) => note(`${file}:${line}: ${message}. TRANSCRIPT makes a report for the author.`));
}
