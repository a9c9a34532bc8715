// Generated from the runtime's types by `VARN_BLESS=1 cargo test typescript`.

import type { PageFrame } from "./engine";

export type Request = { "ask": "start", seed: string, } | { "ask": "command", line: string, width: number, saves: { [key in string]: string | null }, } | { "ask": "visit", seed: string, name: string, bytes: Array<number>, } | { "ask": "map" } | { "ask": "transcript" } | { "ask": "replay", path: string, };

export type Turn = { frame: PageFrame,
/**
 * The text of each save that was written, for the page to store.
 */
written: { [key in string]: string },
/**
 * The saves in which other games were kept.
 */
kept: Array<string>,
/**
 * Why there is no autosave of this turn.
 */
autosave_failure: string | null,
/**
 * The file name of the character who is played.
 */
visitor: string | null,
/**
 * Once the game is won, the player as the text of a character's file.
 */
survivor: string | null, };
