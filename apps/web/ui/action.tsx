import type { ReactNode } from 'react';
import { useWrite } from '../api/queries.js';
import { DialogButton } from './dialog.js';
import { Form } from './form.js';
import { explain } from './states.js';
import { useToast } from './toasts.js';

interface Props<Result> {
  run: () => Promise<Result>;
  /** What to say once it has worked. */
  done: string | ((result: Result) => string);
  onDone?: () => void;
  className?: string;
}

function useFinish<Result>({ done, onDone }: Props<Result>) {
  const toast = useToast();
  return (result: Result) => {
    toast({ text: typeof done === 'string' ? done : done(result) });
    onDone?.();
  };
}

/** A button that makes one request, and says how it went. */
export function Action<Result>(props: Props<Result> & { label?: string; children: ReactNode }) {
  const toast = useToast();
  const write = useWrite<void, Result>(props.run, useFinish(props));
  const start = () =>
    write.mutateAsync().catch((error: Error) => toast({ text: explain(error), isError: true }));
  // Not `disabled`, which would drop the keyboard's focus.
  return (
    <button
      type="button"
      className={props.className}
      aria-label={props.label}
      aria-disabled={write.isPending}
      onClick={write.isPending ? undefined : start}
    >
      {props.children}
    </button>
  );
}

/** Asks first. `children` says what will be lost. */
export function Delete<Result>(props: Props<Result> & { what: string; children: ReactNode }) {
  const finish = useFinish(props);
  return (
    <DialogButton
      label="Delete"
      title={`Delete ${props.what}?`}
      className={`danger ${props.className ?? ''}`}
    >
      {(close) => (
        <Form
          submit="Delete"
          isDangerous
          save={props.run}
          onCancel={close}
          onSaved={(result) => {
            close();
            finish(result);
          }}
        >
          <p>{props.children}</p>
        </Form>
      )}
    </DialogButton>
  );
}
