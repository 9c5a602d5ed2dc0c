import { createContext, type ReactNode, use, useState } from 'react';
import { Dialog } from './dialog.js';
import { Field } from './form/fields.js';

interface Secret {
  label: string;
  value: string;
  hint: string;
}

const SecretContext = createContext<(secret: Secret) => void>(() => undefined);

export const useShowSecret = () => use(SecretContext);

function Copy({ text }: { text: string }) {
  const [outcome, setOutcome] = useState('Copy');
  const copy = () =>
    navigator.clipboard.writeText(text).then(
      () => setOutcome('Copied'),
      () => setOutcome('Not copied'),
    );
  // Over plain HTTP, a browser offers no clipboard.
  return (
    isSecureContext && (
      <button type="button" onClick={copy}>
        {outcome}
      </button>
    )
  );
}

/** Shows a secret that the API gives only once. It stands above all screens, so that only "Done" takes it away. */
export function Secrets({ children }: { children: ReactNode }) {
  const [secret, setSecret] = useState<Secret | null>(null);
  return (
    <SecretContext value={setSecret}>
      {children}
      {secret && (
        <Dialog title="Copy it now" isInsistent onClosed={() => setSecret(null)}>
          {(close) => (
            <div className="form">
              <p className="note warn">It is shown only this once.</p>
              <Field {...secret} name="secret" readOnly onFocus={({ target }) => target.select()} />
              <div className="actions">
                <Copy text={secret.value} />
                <button type="button" className="primary" onClick={close}>
                  Done
                </button>
              </div>
            </div>
          )}
        </Dialog>
      )}
    </SecretContext>
  );
}
