// Saves, the transcript, appearance and credits.

import { useState } from "preact/hooks";
import { Dialog } from "../shared/dialog";
import { Appearance } from "../shared/settings";
import { embedded } from "./embedded";
import { Downloaded } from "./notices";
import type { Session } from "./session";

interface Props {
  session: Session;
  onClose: () => void;
}

export function Menu({ session, onClose }: Props) {
  const [name, setName] = useState("");
  const play = (line: string) => {
    session.play(line);
    onClose();
  };
  const load = (file: File | undefined) => {
    if (!file) return;
    session.load(file);
    onClose();
  };
  const { about } = session.details;
  const present = session.presentSave();
  const downloaded = session.downloaded.value;
  return (
    <Dialog title="Menu" onClose={onClose}>
      {downloaded && <Downloaded file={downloaded} />}
      <h3>Saves</h3>
      <div class="row">
        <input
          type="text"
          aria-label="Name for a save"
          placeholder="Name"
          maxLength={40}
          onInput={event => setName(event.currentTarget.value)}
          onKeyDown={event => event.key === "Enter" && (event.preventDefault(), play(`save ${name}`))}
        />
        <button onClick={() => play(`save ${name}`.trim())}>Save</button>
      </div>
      <SaveList session={session} onRestore={name => play(`restore ${name}`)} />
      <div class="row">
        <button disabled={!present} onClick={() => present && session.download(present)}>Download save</button>
        <label class="file-button">
          Load a save file
          <input class="unseen" type="file" onChange={event => load(event.currentTarget.files?.[0])} />
        </label>
        <button onClick={() => play("restart")}>Restart</button>
      </div>
      {about.takes_visitors && <CharacterFiles session={session} onClose={onClose} />}
      <h3>For the author</h3>
      <p>A transcript lets the author replay your game exactly.</p>
      <button onClick={() => session.downloadTranscript()}>Download transcript</button>
      <h3>Appearance</h3>
      <Appearance hasButtons={Boolean(session.frame.value?.buttons)} />
      <h3>About</h3>
      <p>
        <cite>{about.title}</cite>
        {about.author && `, by ${about.author}`}. {about.blurb}
      </p>
      <p>Made with Varn, whose rules come from Eamon and Eamon CS. IFID {about.ifid}</p>
      <details>
        <summary>Licences</summary>
        <pre class="licences">{JSON.parse(embedded("varn-licences"))}</pre>
      </details>
    </Dialog>
  );
}

function CharacterFiles({ session, onClose }: Props) {
  const survivor = session.survivor.value;
  const visit = (file: File | undefined) => {
    if (!file) return;
    session.visit(file);
    onClose();
  };
  return (
    <>
      <h3>Character</h3>
      <p>Start again as a character from another Varn game. Whoever wins can be taken on to the next, with plain copies of their gear.</p>
      <div class="row">
        <label class="file-button">
          Play as a character
          <input class="unseen" type="file" onChange={event => visit(event.currentTarget.files?.[0])} />
        </label>
        <button disabled={!survivor} onClick={() => survivor && session.download(survivor)}>Download character</button>
      </div>
    </>
  );
}

function SaveList({ session, onRestore }: { session: Session; onRestore: (name: string) => void }) {
  const [doomed, setDoomed] = useState<string | null>(null);
  const remove = (name: string) => {
    if (doomed === name) session.removeSave(name);
    setDoomed(doomed === name ? null : name);
  };
  const saves = [...session.saves.all()].sort(([a], [b]) => a.localeCompare(b));
  return (
    <ul class="saves">
      {saves.map(([name, text]) => (
        <li key={name} class="row">
          <span>
            <b>{name}</b> {turnOf(text)} {session.unstored.value.includes(name) && <span class="bad">not stored</span>}
          </span>
          <button aria-label={`Restore ${name}`} onClick={() => onRestore(name)}>Restore</button>
          <button aria-label={`Download ${name}`} onClick={() => session.download({ name: `${name}.save`, text })}>Download</button>
          <button aria-label={doomed === name ? `Really delete ${name}` : `Delete ${name}`} onClick={() => remove(name)}>
            {doomed === name ? "Really delete" : "Delete"}
          </button>
        </li>
      ))}
    </ul>
  );
}

function turnOf(save: string): string {
  const turn = /"progress":\{"turn":(\d+)/.exec(save)?.[1];
  return turn ? `turn ${turn}` : "";
}
