// Generated from the studio's types by `VARN_BLESS=1 cargo test typescript`.

import type { BranchSummary, CellEdit, FightView, Line, Located, PageFrame } from "./engine";

export type Request = { "ask": "update", version: number, log: number, entries: number, } | { "ask": "command", line: string, } | { "ask": "sheet", kind: string, is_whole: boolean, } | { "ask": "edit", edit: CellEdit, } | { "ask": "undo_edit" } | { "ask": "watch_balance" } | { "ask": "stop_balance" } | { "ask": "variables", fighters: Array<string>, } | { "ask": "curve", curve: CurveRequest, } | { "ask": "matrix", weapons: string, monsters: string, } | { "ask": "stop_study" } | { "ask": "list_tests" } | { "ask": "run_test", path: string, } | { "ask": "accept", path: string, stamp: string, } | GameRequest;

export type GameRequest = { "ask": "map" } | { "ask": "inspect", search: string, id: string, } | { "ask": "steps", branch: number, } | { "ask": "go_to", branch: number, step: number, } | { "ask": "go_to_replay", branch: number, } | { "ask": "new_game" } | { "ask": "compare", branch: number, } | { "ask": "keep", branch: number, name: string, } | { "ask": "open", name: string, base64: string | null, } | { "ask": "remove", branch: number, };

export type CurveRequest = { fight: FightName, id: string, field: string, range: string, };

export type FightName = {
/**
 * A room's id, or a route's name.
 */
name: string, is_route: boolean, };

export type Part = { "part": "game", "value": GamePart } | { "part": "files", "value": FilesPart } | { "part": "last_edit", "value": string | null } | { "part": "chance", "value": Chance | null } | { "part": "balance", "value": Balance } | { "part": "study", "value": Study };

export type GamePart = { title: string, frame: PageFrame, fight: FightView | null, branches: BranchSummary[], };

export type FilesPart = { stamp: string,
/**
 * Whether the game cannot use them.
 */
is_broken: boolean, problems: Located[], errors: number, warnings: number, };

export type LogEntry = { command: string | null, lines: Line[], };

export type Update = { version: number, parts: Part[],
/**
 * It changes when the log is replaced.
 */
log: number,
/**
 * How many of the page's entries still hold.
 */
kept: number, entries: LogEntry[], };

export type Rate = { value: number, low: number, high: number, runs: number, };

export type Chance = { rate: Rate | null, is_running: boolean, failure: string | null, };

export type Work = { done: number, total: number, is_running: boolean, };

export type Balance = { work: Work, fights: Array<FightBalance>, };

export type FightBalance = { fight: FightName, target: [number, number] | null, rate: Rate | null,
/**
 * `too hard`, `on target` or `too easy`.
 */
standing: string | null,
/**
 * Before the last save, if the change since is more than chance.
 */
before: number | null,
/**
 * Their ids, the enemies first.
 */
fighters: Array<string>, legs: Array<Leg>, cautions: Array<string>, };

export type Leg = { room: string,
/**
 * From the route's start.
 */
win_rate: number, mean_health: number | null, };

export type Study = { work: Work, failure: string | null, curve: Curve | null, matrix: Matrix | null, };

export type Curve = { request: CurveRequest,
/**
 * A value with which the adventure does not load never gets a rate.
 */
points: Array<[string, Rate | null]>, };

export type Matrix = { weapons: Array<string>, monsters: Array<string>,
/**
 * For each monster, the win rate with each weapon and whether that is the best.
 */
cells: Array<Array<[number, boolean]>>,
/**
 * Whether the files have changed since.
 */
is_stale: boolean, };

export type TestResult = { path: string, differences: Array<TestDifference>, failures: Located[], stamp: string, };

export type TestDifference = { line: number, command: string | null, expected: Array<string>, actual: Array<string>, };
