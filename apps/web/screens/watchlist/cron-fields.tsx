import { Field } from '../../ui/fields.js';

export function CronFields({ cron, timezone }: { cron?: string | null; timezone?: string | null }) {
  return (
    <>
      <Field
        label="Times (cron)"
        name="cron"
        required
        initial={cron ?? '0 8 * * 1-5'}
        hint="“0 8 * * 1-5” is 08:00 on weekdays."
      />
      <Field
        label="Time zone"
        name="timezone"
        required
        initial={timezone ?? new Intl.DateTimeFormat().resolvedOptions().timeZone}
      />
    </>
  );
}
