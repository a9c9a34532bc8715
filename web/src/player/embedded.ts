// What `varn release` has written into the page.

import type { About, Line } from "../generated/engine";

export interface Details {
  about: About;
  /** The first is where saves go. Earlier editions kept theirs under the others. */
  save_folders: string[];
  opening: Line[];
}

export const embedded = (id: string) => document.getElementById(id)?.textContent ?? "";

/** The script stands before the engine, so that the worker and the page start while that arrives. */
export function onceArrived(id: string): Promise<string> {
  return new Promise(resolve => {
    const check = () => {
      if (!document.getElementById(id)?.nextSibling) return;
      observer.disconnect();
      resolve(embedded(id));
    };
    const observer = new MutationObserver(check);
    observer.observe(document.body, { childList: true });
    check();
  });
}

export const details = (): Details => JSON.parse(embedded("varn-details"));

/** Pictures come last in the file, so there may be none until it has all arrived. */
export function pictureSource(path: string): string | null {
  const pictures = [...document.querySelectorAll<HTMLElement>("script[data-picture]")];
  return pictures.find(picture => picture.dataset["picture"] === path)?.textContent ?? null;
}
