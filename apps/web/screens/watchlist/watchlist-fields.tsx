import type { OptInEventType } from '#features/events';
import type { Watchlist } from '../../api/types.js';
import { EVENTS, eventName, webhookName } from '../../format/words.js';
import { currencyIn, type Entries } from '../../ui/form/entries.js';
import { Checkbox, Field, SelectField } from '../../ui/form/fields.js';
import { AlertFields, alertOf, alertValuesOf } from './alert-fields.js';
import { CronFields, cronValuesOf } from './cron-fields.js';
import { chosenAmong, eventField, eventValuesOf } from './event-choices.js';

const OPT_INS = Object.entries(EVENTS).flatMap(([type, { optIn }]) =>
  optIn ? (type as OptInEventType) : [],
);

export const watchlistValuesOf = (list?: Watchlist) => ({
  name: list?.name,
  currency: list?.currency,
  kind: list?.cron ? 'cron' : 'every',
  every: list?.every ?? '1h',
  ...cronValuesOf(list),
  ...alertValuesOf(list?.alert ?? null),
  ...eventValuesOf(list?.events ?? []),
});

export function watchlistOf(entries: Entries) {
  const { text } = entries;
  return {
    name: text('name') ?? '',
    currency: text('currency')?.toUpperCase() ?? null,
    ...(text('kind') === 'every'
      ? { every: text('every') }
      : { cron: text('cron'), timezone: text('timezone') }),
    alert: alertOf(entries),
    events: chosenAmong(OPT_INS, entries),
  };
}

export function WatchlistFields({ entries }: { entries: Entries }) {
  return (
    <div className="fields">
      <Field label="Name" name="name" required maxLength={200} />
      <Field
        label="Currency"
        name="currency"
        maxLength={3}
        hint="Such as EUR. Prices that are stored already keep theirs."
      />
      <SelectField
        label="Check the pages"
        name="kind"
        options={[
          ['every', 'At an interval'],
          ['cron', 'At set times'],
        ]}
      />
      {entries.text('kind') === 'every' ? (
        <Field label="Every" name="every" required hint="Such as 30m, 6h or 1d." />
      ) : (
        <CronFields />
      )}
    </div>
  );
}

export function EventFields({ entries, list }: { entries: Entries; list?: Watchlist }) {
  function missedBy(type: OptInEventType) {
    const asking = list?.webhooks.filter(({ events }) => events?.includes(type)) ?? [];
    return (
      asking.length > 0 &&
      !entries.has(eventField(type)) &&
      `While it is off, ${asking.map(webhookName).join(' and ')} will not get it.`
    );
  }
  return (
    <>
      <AlertFields entries={entries} usualCurrency={currencyIn(entries, 'currency')} />
      <fieldset>
        <legend>Further events</legend>
        <div className="checkboxes">
          {OPT_INS.map((type) => (
            <Checkbox key={type} label={eventName(type)} name={eventField(type)} hint={missedBy(type)} />
          ))}
        </div>
      </fieldset>
    </>
  );
}
