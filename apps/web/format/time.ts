export const DAY_MS = 86_400_000;

const UNITS = [
  ['day', DAY_MS],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

// In English, as it stands inside English sentences.
const relative = new Intl.RelativeTimeFormat('en', { style: 'short' });
const dateTime = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function formatAgo(time: string, nowMs: number): string {
  const aheadMs = Date.parse(time) - nowMs;
  const unit = UNITS.find(([, ms]) => Math.abs(aheadMs) >= ms);
  if (!unit) return aheadMs > 5000 ? 'within a minute' : 'just now';
  return relative.format(Math.round(aheadMs / unit[1]), unit[0]).replace('.', '');
}

export const formatDateTime = (time: string | number) => dateTime.format(new Date(time));
