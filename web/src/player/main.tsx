import "../shared/base.css";
import "../shared/play.css";
import "../shared/fight.css";
import "../shared/map.css";
import "./player.css";

import { render } from "preact";
import { App } from "./app";
import { details } from "./embedded";
import { Session } from "./session";

const root = document.getElementById("varn");
if (root && !document.getElementById("too-old")) {
  const session = new Session(details());
  // It holds the opening as plain HTML until now.
  root.replaceChildren();
  render(<App session={session} />, root);
  fitAboveKeyboard(root);
  addEventListener("beforeunload", event => {
    if (session.unstored.value.length > 0 && session.downloaded.value === null) event.preventDefault();
  });
}

/** Safari lays a phone's keyboard over the page, where other browsers make the page shorter. */
function fitAboveKeyboard(root: HTMLElement) {
  const fit = () => {
    if (!visualViewport || visualViewport.scale > 1.01) return;
    root.style.height = `${visualViewport.height}px`;
    root.style.top = `${visualViewport.offsetTop}px`;
    root.classList.toggle("short", visualViewport.height < 480);
  };
  for (const name of ["resize", "scroll"]) visualViewport?.addEventListener(name, fit);
  fit();
}
