import { useEffect, useEffectEvent, useState } from 'react';
import { useSearchParams } from 'wouter';
import { OptionList } from './options.js';

const TYPING_PAUSE_MS = 250;

/** Filters live in the address, so a view can be bookmarked and survives Back. */
export function useFilters() {
  const [params, setParams] = useSearchParams();
  function set(name: string, value: string | null) {
    const next = new URLSearchParams(location.search);
    if (value) next.set(name, value);
    else next.delete(name);
    for (const ofPage of ['page', 'cursor']) next.delete(ofPage);
    // Back goes over a search whole, not letter by letter.
    setParams(next, { replace: name === 'q' && params.has('q') });
  }
  return { get: (name: string) => params.get(name) ?? undefined, set };
}

/** One of some options, kept in the address. The first is the default, unless `usual` is given. */
export function useChoice<Value extends string | number>(
  name: string,
  options: [Value, string][],
  usual = options[0]?.[0],
) {
  const { get, set } = useFilters();
  const value = (options.find(([option]) => String(option) === get(name))?.[0] ?? usual) as Value;
  return { value, options, onChange: (chosen: Value) => set(name, chosen === usual ? null : String(chosen)) };
}

export function SearchBox(props: { label: string; value: string; onChange: (value: string) => void }) {
  const [typed, setTyped] = useState<string | null>(null);
  const settle = useEffectEvent((text: string) => {
    props.onChange(text);
    setTyped(null);
  });
  useEffect(() => {
    if (typed === null) return;
    const timer = setTimeout(() => settle(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <input
      type="search"
      maxLength={200}
      aria-label={props.label}
      placeholder={props.label}
      value={typed ?? props.value}
      onChange={(event) => setTyped(event.target.value)}
    />
  );
}

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  options: [Value, string][];
  onChange: (value: Value) => void;
}

export function Choice<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>) {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.target.value as Value)}>
      <OptionList options={options} />
    </select>
  );
}

export function Segments<Value extends string | number>({
  label,
  value,
  options,
  onChange,
}: ChoiceProps<Value>) {
  return (
    <fieldset className="segments" aria-label={label}>
      {options.map(([option, name]) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {name}
        </button>
      ))}
    </fieldset>
  );
}

export function Chip({ text, onRemove }: { text: string; onRemove: () => void }) {
  return (
    <button type="button" className="chip" aria-label={`Remove the filter ${text}`} onClick={onRemove}>
      {text} ×
    </button>
  );
}
