import { type ReactNode, useEffect, useState } from 'react';
import type { Watch } from '../api/types.js';
import { formatMoney, formatPercent, percentChange } from '../format/numbers.js';
import { formatAgo, formatDateTime } from '../format/time.js';
import { STATUSES, type Tone } from '../format/words.js';

const CLOCK_TICK_MS = 30_000;

export const None = () => <span className="muted">–</span>;

export function Money({ amount, currency }: { amount?: string | null; currency?: string | null }) {
  return amount ? <span className="amount">{formatMoney(amount, currency)}</span> : <None />;
}

export function Change({ from, to }: { from: string; to: string }) {
  return <Badge>{formatPercent(percentChange(from, to), { isSigned: true })}</Badge>;
}

/** Stands under a price of ours. */
export function Margin({ percent }: { percent: number | null }) {
  if (percent === null) return null;
  return <p className={percent < 0 ? 'detail bad' : 'detail'}>Margin {formatPercent(percent)}</p>;
}

export function Ago({ time }: { time: string | null | undefined }) {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), CLOCK_TICK_MS);
    return () => clearInterval(timer);
  }, []);
  if (!time) return <None />;
  return (
    <time dateTime={time} title={formatDateTime(time)}>
      {formatAgo(time, Date.now())}
    </time>
  );
}

/** Stands under a price that may no longer hold. */
export function LastSeen({ time }: { time: string }) {
  return (
    <p className="detail warn">
      Last seen <Ago time={time} />
    </p>
  );
}

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }) {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export function Status({ status }: { status: Watch['status'] }) {
  return <Badge tone={STATUSES[status].tone}>{STATUSES[status].name}</Badge>;
}

/** Anything but an http(s) address stays text. */
export function ShopLink({ url, children }: { url: string; children: ReactNode }) {
  if (!/^https?:\/\//i.test(url)) return children;
  return (
    <a href={url} target="_blank" rel="noreferrer" className="outward">
      {children}
    </a>
  );
}
