import { useQuery } from '@tanstack/react-query';
import { ApiError, type Reply } from '#client';
import { api } from '../../api/api.js';
import type { Watch } from '../../api/types.js';
import { TIERS, type Tone } from '../../format/words.js';
import { Card } from '../../ui/layout.js';
import { Empty, Loaded } from '../../ui/states.js';
import { type Column, Table } from '../../ui/table.js';
import { Ago, Badge, Money } from '../../ui/values.js';
import { Corrections } from '../teach/corrections.js';

const VERDICTS = {
  chosen: ['Chosen', 'good'],
  agrees: ['Agrees', 'good'],
  outranked: ['Outranked', 'warn'],
  discarded: ['Discarded', 'plain'],
} satisfies Record<string, [string, Tone]>;

type Explanation = Reply<'explainWatch'>;

const RULING: Column<Explanation['candidates' | 'fields'][number]>[] = [
  {
    name: 'Verdict',
    cell: ({ verdict }) => <Badge tone={VERDICTS[verdict][1]}>{VERDICTS[verdict][0]}</Badge>,
  },
  {
    name: 'Deciding rule',
    kind: 'prose',
    cell: ({ rule, reason }) => (
      <>
        {reason}
        <p className="detail">
          <code>{rule}</code>
        </p>
      </>
    ),
  },
];

const PRICES: Column<Explanation['candidates'][number]>[] = [
  {
    name: 'On the page',
    kind: 'main',
    cell: ({ text, source }) => (
      <>
        <q>{text}</q>
        <p className="detail">{source}</p>
      </>
    ),
  },
  {
    name: 'Amount',
    kind: 'number',
    cell: ({ amount, currency }) => <Money amount={amount} currency={currency} />,
  },
  ...RULING,
];

const FIELDS: Column<Explanation['fields'][number]>[] = [
  { name: 'Field', cell: ({ field }) => <code>{field}</code> },
  {
    name: 'Value',
    kind: 'prose',
    cell: ({ value, text }) => (
      <>
        {value}
        {text && text !== value && (
          <p className="detail">
            <q>{text}</q>
          </p>
        )}
      </>
    ),
  },
  ...RULING,
];

function Candidates({
  explanation: { observedAt, reason, candidates, fields },
}: {
  explanation: Explanation;
}) {
  return (
    <>
      <p>
        The last full reading was <Ago time={observedAt} />.{' '}
        {!candidates.some((one) => one.reason === reason) && reason}
      </p>
      <Table label="Candidates" columns={PRICES} rows={candidates} />
      {fields.length > 0 && (
        <details>
          <summary>Why the other fields</summary>
          <Table label="Other fields" columns={FIELDS} rows={fields} />
        </details>
      )}
    </>
  );
}

const none = (
  <Empty
    title="No recent full reading"
    text="The amounts on the page, and the rule that decided each, appear after the next one."
  />
);

export function Why({ watch }: { watch: Watch }) {
  const { id, latest, status, checkedAt } = watch;
  const isShown = (latest?.variant?.shownPrice ?? latest?.price) === latest?.price;
  const query = useQuery({
    queryKey: ['explanation', id, checkedAt],
    // Only a check can change it.
    refetchInterval: false,
    placeholderData: (previous) => previous,
    queryFn: async () =>
      checkedAt === null
        ? null
        : api.explainWatch(id).catch((error) => {
            if (error instanceof ApiError && error.status === 404) return null;
            throw error;
          }),
  });
  return (
    <Card
      title={
        status === 'no-price' ? 'Why no price' : isShown ? 'Why this price' : 'How the shown price was read'
      }
      actions={<Corrections watch={watch} />}
      about={
        status === 'ok' &&
        latest && (
          <>
            <Badge>{TIERS[latest.tier].name}</Badge> {TIERS[latest.tier].meaning}
          </>
        )
      }
    >
      <Loaded query={query}>
        {(explanation) => (explanation ? <Candidates explanation={explanation} /> : none)}
      </Loaded>
    </Card>
  );
}
