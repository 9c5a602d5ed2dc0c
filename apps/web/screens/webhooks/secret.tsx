import { Field } from '../../ui/fields.js';

export function Secret({ secret, onClose }: { secret: string; onClose: () => void }) {
  return (
    <div className="form">
      <p className="note warn">Copy the secret now: it is shown only this once.</p>
      <Field
        label="Signing secret"
        name="secret"
        value={secret}
        readOnly
        autoFocus
        onFocus={(event) => event.target.select()}
        hint="Your receiver verifies each request with it, by the Standard Webhooks specification."
      />
      <div className="actions">
        <button type="button" className="primary" onClick={onClose}>
          Done
        </button>
      </div>
    </div>
  );
}
