import { createContext, type ReactNode } from 'react';
import type { FieldError } from '#base/refusal';
import { ApiError } from '#client';
import { useWrite } from '../api/queries.js';
import { ErrorNote } from './states.js';

export interface Entries {
  /** Null for an empty or absent field. */
  text(name: string): string | null;
  /** Takes a decimal comma, which is all that some phones' keypads have. `1,234` is left for the API to refuse. */
  amount(name: string): string | null;
  fileText(name: string): Promise<string>;
  all(name: string): string[];
  has(name: string): boolean;
}

function entriesOf(form: HTMLFormElement): Entries {
  const data = new FormData(form);
  const text = (name: string) => String(data.get(name) ?? '').trim() || null;
  return {
    text,
    amount: (name) => text(name)?.replace(/^(\d+),(\d{1,2})$/, '$1.$2') ?? null,
    fileText: (name) => (data.get(name) as File).text(),
    all: (name) => data.getAll(name).map(String),
    has: (name) => data.has(name),
  };
}

/** The API's complaints. An input is named as the API names its field, and shows its own. */
export const FieldErrors = createContext<FieldError[]>([]);

interface Props<Result> {
  submit: string;
  save: (entries: Entries) => Promise<Result>;
  onSaved?: (result: Result) => void;
  onCancel?: (() => void) | undefined;
  isDangerous?: boolean;
  children: ReactNode;
}

export function Form<Result>({ submit, save, onSaved, onCancel, isDangerous, children }: Props<Result>) {
  const write = useWrite((form: HTMLFormElement) => save(entriesOf(form)), onSaved);
  const fields = (write.error instanceof ApiError && write.error.about.errors) || [];
  const isShownAtFields =
    fields.length > 0 &&
    fields.every(({ field }) => write.variables?.querySelector(`[data-field="${CSS.escape(field)}"]`));

  return (
    <form
      className="form"
      onSubmit={(event) => {
        event.preventDefault();
        if (!write.isPending) write.mutate(event.currentTarget);
      }}
    >
      <FieldErrors value={fields}>{children}</FieldErrors>
      <ErrorNote
        error={isShownAtFields ? new Error('Nothing was saved. See the marked fields.') : write.error}
      />
      <div className="actions">
        {onCancel && (
          <button type="button" onClick={onCancel}>
            Cancel
          </button>
        )}
        <button
          type="submit"
          className={isDangerous ? 'primary danger' : 'primary'}
          aria-disabled={write.isPending}
        >
          {submit}
        </button>
      </div>
    </form>
  );
}
