// A modal dialog, which is open for as long as it is rendered.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { ComponentChildren } from "preact";

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing it, as against only removing it, gives the focus back.
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onCancel={onClose} onClick={event => event.target === dialog.current && onClose()}>
      <div class="dialog-top">
        <h2>{title}</h2>
        <button onClick={onClose}>Close</button>
      </div>
      <div class="dialog-body">{children}</div>
    </dialog>
  );
}
