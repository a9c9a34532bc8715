// What the page has to say about saves and files, as against the story.

import { useState } from "preact/hooks";
import { Dialog } from "../shared/dialog";
import { AUTOSAVE, SaveStore } from "./save-store";
import type { Session, TextFile } from "./session";

export function Notices({ session }: { session: Session }) {
  const failure = session.failure.value;
  const file = session.downloaded.value;
  const survivor = session.survivor.value;
  return (
    <>
      {failure !== null && (
        <div class="notice warning" role="alert">
          <p>The game cannot run in this browser: {failure}. Try loading the page again, or a newer browser. Your saves are unharmed.</p>
        </div>
      )}
      {session.canContinue.value && (
        <div class="notice" role="alert">
          <p>You have a game in progress.</p>
          <button class="primary" onClick={() => session.play(`restore ${AUTOSAVE}`)}>Continue</button>
          <button onClick={() => (session.canContinue.value = false)}>New game</button>
        </div>
      )}
      {survivor?.isVisitor && (
        <div class="notice" role="alert">
          <p>Your character has come through. Download the file, and use it in place of the old one.</p>
          <button class="primary" onClick={() => session.download(survivor)}>Download character</button>
        </div>
      )}
      <StorageWarning session={session} />
      {file && <Downloaded file={file} />}
    </>
  );
}

function StorageWarning({ session }: { session: Session }) {
  const [isRead, setRead] = useState(false);
  const isAllowed = SaveStore.isAllowed();
  if (isAllowed && session.unstored.value.length === 0) return null;
  const downloadGame = () => {
    const save = session.presentSave();
    if (save) session.download(save);
  };
  const why = isAllowed ? "This browser's storage is full or refused" : "This browser lets the page store nothing";
  return (
    <div class="notice warning">
      <p role="alert">{isRead ? "Not being saved." : `${why}, so your game is not being saved. Download it before you leave.`}</p>
      {session.unstored.value.length > 0 && <button onClick={downloadGame}>Download save</button>}
      {!isRead && <button onClick={() => setRead(true)}>OK</button>}
    </div>
  );
}

/** A page cannot tell whether a download was allowed, so the text is offered too. */
export function Downloaded({ file }: { file: TextFile }) {
  const [isShown, setShown] = useState(false);
  return (
    <div class="notice">
      <p role="status">Downloading {file.name}.</p>
      <button onClick={() => setShown(true)}>Nothing came?</button>
      {isShown && (
        <Dialog title={file.name} onClose={() => setShown(false)}>
          <p>The site around this game may forbid downloads. Copy all of this text into a file called {file.name}.</p>
          <textarea class="file-text" aria-label="The file's text" readOnly value={file.text} onFocus={event => event.currentTarget.select()} />
        </Dialog>
      )}
    </div>
  );
}
