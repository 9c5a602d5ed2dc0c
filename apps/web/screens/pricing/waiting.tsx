import { Link } from 'wouter';
import { useGet } from '../../api/queries.js';
import type { Pricing } from '../../api/types.js';
import { countOf } from '../../format/numbers.js';
import { useList } from '../../shell/current-list.js';

export function Overdue({ counts: { overdue } }: { counts: Pricing['suggestions'] }) {
  if (overdue === 0) return null;
  return (
    <p className="note warn">
      After three days, our shop still does not show {countOf(overdue, 'approved price')}.{' '}
      <Link href="/pricing?status=overdue">See which</Link>
    </p>
  );
}

/** What the rules have for a person to do. */
export function WaitingPrices() {
  const counts = useGet('getPricing', [useList().id]).data?.suggestions;
  if (!counts) return null;
  return (
    <>
      <Overdue counts={counts} />
      {counts.open + counts.held > 0 && (
        <p className="note plain">
          The rules suggest <Link href="/pricing">{countOf(counts.open, 'new price')}</Link>
          {counts.held > 0 && (
            <>
              , and are held for <Link href="/pricing?status=held">{countOf(counts.held, 'product')}</Link>
            </>
          )}
          .
        </p>
      )}
    </>
  );
}
