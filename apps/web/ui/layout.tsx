import { type ReactNode, useId } from 'react';
import type { Tone } from '../format/words.js';

interface Titled {
  title: string;
  about?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Screen({ title, about, actions, children }: Titled) {
  return (
    <>
      <title>{`${title} · pricewatch`}</title>
      <header className="heading">
        <div>
          <h1>{title}</h1>
          {about && <p className="muted">{about}</p>}
        </div>
        {actions && <div className="actions">{actions}</div>}
      </header>
      {children}
    </>
  );
}

export function Card({ title, about, actions, children }: Titled) {
  const id = useId();
  return (
    <section className="card" aria-labelledby={id}>
      <header className="heading">
        <div>
          <h2 id={id}>{title}</h2>
          {about && <p className="muted">{about}</p>}
        </div>
        {actions && <div className="actions">{actions}</div>}
      </header>
      {children}
    </section>
  );
}

export function Figure(props: { label: string; note?: ReactNode; tone?: Tone; children: ReactNode }) {
  return (
    <div className="figure">
      <dt>{props.label}</dt>
      <dd className={`figure-value ${props.tone ?? ''}`}>{props.children}</dd>
      <dd className="muted">{props.note}</dd>
    </div>
  );
}
