import { type ReactNode, useEffect, useId, useRef, useState } from 'react';

/** The browser's own modal dialog, which keeps the focus inside, closes on Escape and gives the focus back. */
function Dialog(props: { title: string; onClosed: () => void; children: (close: () => void) => ReactNode }) {
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => ref.current?.showModal(), []);
  return (
    <dialog ref={ref} aria-labelledby={id} onClose={props.onClosed}>
      <h2 id={id}>{props.title}</h2>
      {props.children(() => ref.current?.close())}
    </dialog>
  );
}

interface Props {
  label: string;
  title?: string;
  className?: string;
  children: (close: () => void) => ReactNode;
}

export function DialogButton({ label, title = label, className, children }: Props) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" className={className} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && (
        <Dialog title={title} onClosed={() => setOpen(false)}>
          {children}
        </Dialog>
      )}
    </>
  );
}
