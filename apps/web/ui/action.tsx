import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Operation } from '#client';
import { useWrite } from '../api/queries.js';
import { useMay } from '../api/session.js';
import { explain } from '../format/errors.js';
import { DialogButton } from './dialog.js';
import { Form } from './form/form.js';
import { useToast } from './toasts.js';

interface Props<Result> {
  /** A role that may not call this sees no button. */
  does: Operation;
  run: () => Promise<Result>;
  /** What to say once it has worked. */
  done: string | ((result: Result) => string);
  onDone?: ((result: Result) => void) | undefined;
  className?: string | undefined;
}

function useFinish<Result>({ done, onDone }: Props<Result>) {
  const toast = useToast();
  return (result: Result) => {
    toast({ text: typeof done === 'string' ? done : done(result) });
    onDone?.(result);
  };
}

/** A button that makes one request, and says how it went. */
export function Action<Result>(
  props: Props<Result> & { label?: string | undefined; isOff?: boolean; children: ReactNode },
) {
  const toast = useToast();
  const write = useWrite<void, Result>(props.run, useFinish(props));
  const start = () =>
    write.mutateAsync().catch((error: Error) => toast({ text: explain(error), isError: true }));
  const isOff = write.isPending || !!props.isOff;
  if (!useMay()(props.does)) return null;
  // Not `disabled`, which would drop the keyboard's focus.
  return (
    <button
      type="button"
      className={props.className}
      aria-label={props.label}
      aria-disabled={isOff}
      onClick={isOff ? undefined : start}
    >
      {props.children}
    </button>
  );
}

/** Asks first. `children` says what will be lost. */
export function Delete<Result>(props: Props<Result> & { verb?: string; what: string; children: ReactNode }) {
  const { verb = 'Delete' } = props;
  const finish = useFinish(props);
  return (
    <DialogButton
      does={props.does}
      label={verb}
      title={`${verb} ${props.what}?`}
      className={`danger ${props.className ?? ''}`}
    >
      {(close) => (
        <Form
          submit={verb}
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

/** A link to a screen that is of use only to a role that may call `does`. */
export function ButtonLink({
  does,
  href,
  className = '',
  children,
}: {
  does: Operation;
  href: string;
  className?: string;
  children: ReactNode;
}) {
  return (
    useMay()(does) && (
      <Link href={href} className={`button ${className}`}>
        {children}
      </Link>
    )
  );
}
