import { sentenceOf } from '../../format/errors.js';
import { useField } from './context.js';
import type { Pair } from './entries.js';

interface Props {
  /** Of one, such as "Cookie". */
  noun: string;
  name: string;
  /** Of a name. */
  example: string;
}

const PARTS = ['name', 'value'] as const;
const isFilled = ({ name, value }: Pair) => !!(name.trim() || value.trim());

/** Rows of a name and a value. There is always an empty one to type into. */
export function PairsField({ noun, name, example }: Props) {
  const { value, set, error } = useField(name);
  const pairs = (value ?? []) as Pair[];
  const last = pairs.at(-1);
  const rows = last && !isFilled(last) ? pairs : [...pairs, { name: '', value: '' }];
  // The API counts the rows that it was sent, and empty ones are not.
  const [, sentAt, faultyPart] = /\[(\d+)\]\.(\w+)$/.exec(error?.field ?? '') ?? [];
  const faulty = sentAt ? rows.filter(isFilled)[Number(sentAt)] : error && rows[0];

  return (
    <fieldset className="pairs" data-field={name}>
      <legend>{noun}s</legend>
      {rows.map((pair, at) => (
        <div key={at} className="pair">
          {PARTS.map((part) => (
            <input
              key={part}
              aria-label={`${noun} ${at + 1}: ${part}`}
              aria-invalid={pair === faulty && part === (faultyPart ?? 'name')}
              autoComplete="off"
              spellCheck={false}
              placeholder={part === 'name' ? `Name, such as ${example}` : 'Value'}
              value={pair[part]}
              onChange={({ target }) => set(rows.with(at, { ...pair, [part]: target.value }))}
            />
          ))}
          {at < rows.length - 1 && (
            <button
              type="button"
              aria-label={`Remove ${noun.toLowerCase()} ${at + 1}`}
              onClick={() => set(rows.toSpliced(at, 1))}
            >
              ×
            </button>
          )}
        </div>
      ))}
      {error && (
        <p className="hint bad">
          {sentenceOf(faultyPart ? `the ${faultyPart} ${error.message}` : error.message)}
        </p>
      )}
    </fieldset>
  );
}
