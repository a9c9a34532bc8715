// Finishing the last word of a command.

import type { Vocabulary } from "../generated/engine";

export interface Completion {
  word: string;
  /** The whole line, with that word at its end. */
  line: string;
}

/** The shortest first. A first word is a verb, or else a name such as an exit's. */
export function completions(line: string, { verbs, nouns }: Vocabulary): Completion[] {
  const start = line.search(/\S*$/);
  const typed = line.slice(start).toLowerCase();
  if (typed === "" || line.startsWith("*")) return [];
  const fitting = (words: string[]) => words.filter(word => word.toLowerCase().startsWith(typed));
  const isFirst = /(^|[.,;]|\bthen)\s*$/i.test(line.slice(0, start));
  const words = isFirst && fitting(verbs).length > 0 ? fitting(verbs) : fitting(nouns);
  if (words.length === 1 && words[0]?.length === typed.length) return [];
  return words.sort((a, b) => a.length - b.length).map(word => ({ word, line: line.slice(0, start) + word }));
}

export function commonStart([first = "", ...others]: string[]): string {
  let length = 0;
  while (length < first.length && others.every(other => other[length] === first[length])) length++;
  return first.slice(0, length);
}
