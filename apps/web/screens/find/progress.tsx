import type { Discovery } from '../../api/types.js';
import { countOf } from '../../format/numbers.js';
import type { Tone } from '../../format/words.js';
import { Badge } from '../../ui/values.js';

const STATUSES: Record<Discovery['status'], [string, Tone]> = {
  queued: ['Queued', 'plain'],
  running: ['Running', 'plain'],
  done: ['Done', 'good'],
  'over-budget': ['Stopped at its budget', 'warn'],
  failed: ['Failed', 'bad'],
  cancelled: ['Cancelled', 'plain'],
};

export const isUnderWay = ({ status }: Pick<Discovery, 'status'>) =>
  status === 'queued' || status === 'running';

export const foundBy = ({ shops }: Discovery) => shops.reduce((sum, { found }) => sum + found, 0);

export function LaneStatus({ status, reason }: Pick<Discovery['shops'][number], 'status' | 'reason'>) {
  const [name, tone] = status === 'done' && reason ? (['Incomplete', 'warn'] as const) : STATUSES[status];
  return <Badge tone={tone}>{name}</Badge>;
}

/** A discovery is `done` once any shop is, and a shop is though some of its searches failed. */
export function DiscoveryStatus({ discovery: { status, shops } }: { discovery: Discovery }) {
  const failed = shops.filter((lane) => lane.status === 'failed').length;
  if (status === 'done' && failed > 0)
    return (
      <Badge tone="warn">
        {failed} of {shops.length} shops failed
      </Badge>
    );
  return <LaneStatus status={status} reason={shops.find(({ reason }) => reason)?.reason ?? null} />;
}

export function subjectOf({ kind, query, shops }: Discovery): string {
  if (kind === 'match') return `Matches at ${countOf(shops.length, 'shop')}`;
  return kind === 'category'
    ? (shops[0]?.url ?? '')
    : `Search for ${query?.keywords || query?.brand || query?.category || 'everything'}`;
}

export function LaneProgress({ lane }: { lane: Discovery['shops'][number] }) {
  const { shop, done, total, found, requests, reason, unsaid } = lane;
  const wasSkipped = lane.status === 'done' && requests === 0;
  return (
    <>
      {isUnderWay(lane) && <progress aria-label={`Progress at ${shop}`} value={done} max={total} />}
      <p className="muted">
        {wasSkipped
          ? 'Nothing was left to search for.'
          : `${found.toLocaleString()} found with ${countOf(requests, 'request')}.`}{' '}
        {reason}
      </p>
      {unsaid.length > 0 && (
        <p className="note warn">The shop says nothing about {unsaid.join(' or ')}, so that is unchecked.</p>
      )}
    </>
  );
}
