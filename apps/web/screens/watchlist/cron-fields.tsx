import { Field } from '../../ui/form/fields.js';

export const cronValuesOf = (held?: { cron: string | null; timezone: string | null }) => ({
  cron: held?.cron ?? '0 8 * * 1-5',
  timezone: held?.cron ? (held.timezone ?? 'UTC') : new Intl.DateTimeFormat().resolvedOptions().timeZone,
});

export function CronFields() {
  return (
    <>
      <Field
        label="Times (cron)"
        name="cron"
        required
        hint="“0 8 * * 1-5” is 08:00 on weekdays, and “0 8 * * 1” each Monday."
      />
      <Field label="Time zone" name="timezone" required />
    </>
  );
}
