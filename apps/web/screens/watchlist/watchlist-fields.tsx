import { useState } from 'react';
import type { OptInEventType } from '#features/events';
import type { Watchlist } from '../../api/types.js';
import { EVENTS } from '../../format/words.js';
import { Checkbox, Field, SelectField } from '../../ui/fields.js';
import type { Entries } from '../../ui/form.js';
import { AlertFields, alertOf } from './alert-fields.js';
import { CronFields } from './cron-fields.js';

export function watchlistOf(entries: Entries) {
  const { text, all, has } = entries;
  return {
    name: text('name') ?? '',
    currency: text('currency')?.toUpperCase() ?? null,
    ...(has('every') ? { every: text('every') } : { cron: text('cron'), timezone: text('timezone') }),
    alert: alertOf(entries),
    events: all('events') as OptInEventType[],
  };
}

export function WatchlistFields({ list }: { list?: Watchlist }) {
  const [kind, setKind] = useState(list?.cron ? 'cron' : 'every');
  return (
    <div className="fields">
      <Field label="Name" name="name" required maxLength={200} initial={list?.name} />
      <Field
        label="Currency"
        name="currency"
        maxLength={3}
        initial={list?.currency}
        hint="Such as EUR. Prices that are stored already keep theirs."
      />
      <SelectField
        label="Check the pages"
        name="kind"
        value={kind}
        onChange={(event) => setKind(event.target.value)}
        options={[
          ['every', 'At an interval'],
          ['cron', 'At set times'],
        ]}
      />
      {kind === 'every' ? (
        <Field
          label="Every"
          name="every"
          required
          initial={list?.every ?? '1h'}
          hint="Such as 30m, 6h or 1d."
        />
      ) : (
        <CronFields cron={list?.cron} timezone={list?.timezone} />
      )}
    </div>
  );
}

export function EventFields({ list }: { list?: Watchlist }) {
  const optIns = Object.entries(EVENTS).filter(([, { optIn }]) => optIn);
  return (
    <>
      <AlertFields alert={list?.alert} />
      <fieldset>
        <legend>Further events</legend>
        <div className="checkboxes">
          {optIns.map(([type, { name }]) => (
            <Checkbox
              key={type}
              label={name}
              name="events"
              value={type}
              defaultChecked={list?.events.some((one) => one === type)}
            />
          ))}
        </div>
      </fieldset>
    </>
  );
}
