import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import type { Operation } from '#client';
import { useMay } from '../api/session.js';

interface DialogProps {
  title: string;
  /** Escape does not close it. */
  isInsistent?: boolean;
  onClosed: () => void;
  children: (close: () => void) => ReactNode;
}

const ON_PURPOSE = 'on purpose';

/** The browser's own modal dialog, which keeps the focus inside, closes on Escape and gives the focus back. */
export function Dialog({ title, isInsistent, onClosed, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => ref.current?.showModal(), []);
  return (
    <dialog
      ref={ref}
      aria-labelledby={id}
      onCancel={(event) => isInsistent && event.preventDefault()}
      // A browser lets a page refuse only the first Escape.
      onClose={({ currentTarget }) =>
        isInsistent && currentTarget.returnValue !== ON_PURPOSE ? currentTarget.showModal() : onClosed()
      }
    >
      <h2 id={id}>{title}</h2>
      {children(() => ref.current?.close(ON_PURPOSE))}
    </dialog>
  );
}

interface Props {
  /** A role that may not call this sees no button. */
  does: Operation;
  label: string;
  title?: string;
  className?: string;
  children: (close: () => void) => ReactNode;
}

export function DialogButton({ does, label, title = label, className, children }: Props) {
  const [isOpen, setOpen] = useState(false);
  if (!useMay()(does)) return null;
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
