import { bareExplanation, isSamePrice, type Reading } from '#reading/model';
import { carriedBy, describeReplay, holds, replayOf, requestsFor } from '#reading/replay';
import { readingOfResponse } from '../response.js';
import type { Visit } from '../visit.js';
import type { Job } from './job.js';
import { replayedNote, type ScriptNote } from './note.js';

const CARRIED = "Its data has the same form as that of the shop's pages that were rendered.";
const THROTTLED = [429, 503];

/** The page's last reading, if its data requests answer as they did then. */
export async function replayed(
  job: Job,
  note: ScriptNote & { kind: 'replayed' },
  reading: Reading,
): Promise<Visit | null> {
  const answers = await job.ask(note.replay.requests);
  const observedAt = answers[0]?.startedAt ?? job.now();
  // A shop that asks for a pause is not sent a browser instead.
  const status = answers.find((one) => THROTTLED.includes(one.status ?? 0))?.status;
  if (status) {
    const unread = { offer: { ...reading, status: 'no-price' as const }, explanation: { reason: '' } };
    return { reading: readingOfResponse(status, unread, observedAt), learned: null, tier: null };
  }
  if (!holds(note.replay, answers)) return null;
  const script = { ...note, uses: note.uses + 1 };
  return { reading: { ...reading, observedAt }, learned: null, tier: 'pattern', script };
}

/** A new page's reading from its data alone, if the shop's other pages have proven how that follows. */
export async function carried(job: Job, plain: Reading): Promise<Visit | null> {
  const { forms } = await job.lessons().get();
  const requests = requestsFor(forms, job.url);
  if (!requests) return null;
  const answers = await job.ask(requests);
  const { form, offer } = carriedBy(forms, await job.sampleOf(answers)) ?? {};
  if (!form || !offer?.price || (plain.status === 'ok' && !isSamePrice(plain, offer))) return null;
  const replay = replayOf([answers, answers], form.price, form.noise);
  if (!replay) return null;

  const { observedAt } = plain;
  const amounts = [{ amount: offer.price, currency: offer.currency, source: 'state', text: offer.price }];
  const explanation = bareExplanation(`${CARRIED} ${describeReplay(replay)}`);
  const reading = readingOfResponse(
    200,
    { offer, explanation, footing: { ...form.footing, amounts } },
    observedAt,
  );
  return { reading, learned: null, tier: 'pattern', explanation, script: replayedNote(replay, observedAt) };
}
