import "../shared/base.css";
import "../shared/play.css";
import "../shared/fight.css";
import "../shared/map.css";
import "./studio.css";
import "./panels.css";

import { render } from "preact";
import { App } from "./app";
import { followBoard } from "./connection";

render(<App />, document.getElementById("varn") ?? document.body);
void followBoard();
