import { useEffect, useEffectEvent, useState } from 'react';
import { useSearchParams } from 'wouter';
import { OptionList, type Options } from './fields.js';

const TYPING_PAUSE_MS = 250;

/** Filters live in the address, so a view can be bookmarked and survives Back. */
export function useFilters() {
  const [params, setParams] = useSearchParams();
  function set(name: string, value: string | null) {
    const next = new URLSearchParams(location.search);
    if (value) next.set(name, value);
    else next.delete(name);
    setParams(next, { replace: true });
  }
  return { get: (name: string) => params.get(name) ?? undefined, set };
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

export function Choice({ label, value, options, onChange }: ChoiceProps<Options[number][0]>) {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.target.value)}>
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
