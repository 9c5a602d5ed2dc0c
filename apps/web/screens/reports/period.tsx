import { DAY_MS } from '../../format/time.js';
import { useFilters } from '../../ui/filters.js';

const USUAL_DAYS = 90;

const daysBefore = (time: number, days: number) => new Date(time - days * DAY_MS).toISOString().slice(0, 10);

/** The period in the address. A day that is not there is the API's default. */
export function usePeriod() {
  const { get } = useFilters();
  return { from: get('from'), to: get('to') };
}

export function PeriodFields({ isOneDay }: { isOneDay: boolean }) {
  const { set } = useFilters();
  const { to = daysBefore(Date.now(), 0), from = daysBefore(Date.parse(to) || Date.now(), USUAL_DAYS - 1) } =
    usePeriod();
  const day = (name: string, label: string, value: string) => (
    <label className="inline">
      {label}
      <input
        type="date"
        defaultValue={value}
        min="2000-01-01"
        max={daysBefore(Date.now(), 0)}
        // A year that is half typed is no period yet.
        onChange={({ target }) => target.validity.valid && set(name, target.value)}
      />
    </label>
  );
  return (
    <>
      {!isOneDay && day('from', 'From', from)}
      {day('to', isOneDay ? 'On' : 'To', to)}
    </>
  );
}
