import type { Rendering } from '#reading/browser';
import { ShopBusy } from '#reading/fetch';
import type { Reading } from '#reading/model';
import { describeReplay, formsAfter, type Replay, templateOf } from '#reading/replay';
import type { Visit } from '../visit.js';
import type { Job } from './job.js';
import { learnReplay } from './learn-replay.js';
import { mayLearn, noteAfter, replayIn, type ScriptNote } from './note.js';
import { judgeRendering, readingOfRendering, renderedPage } from './shell.js';

/** Learns the page's replay, and tells the shop's forms of it. Undefined if there is nothing to learn from. */
async function learn(job: Job, rendering: Rendering, reading: Reading, note: ScriptNote | null) {
  const { url: pageUrl, recipe, ask, now } = job;
  const { status, reason, observedAt, locating, footing, ...fields } = reading;
  if (!fields.price || !footing || !mayLearn(note, now())) return undefined;
  const lessons = job.lessons();
  const asForm = ({ requests, ...rest }: Replay) => ({
    ...rest,
    requests: requests.map((one) => templateOf(one, pageUrl)),
  });
  const own = replayIn(note);
  const precedents = [...(own ? [asForm(own)] : []), ...(await lessons.get()).forms];

  async function priceWith(texts: string[]): Promise<string | null> {
    const shown = await rendering.with(texts);
    if ('reason' in shown) return null;
    const { bytes, options } = renderedPage(shown, pageUrl, observedAt);
    return (await job.readFromScratch(bytes, options, recipe)).offer.price;
  }
  const learned = await learnReplay({
    pageUrl,
    rendering,
    price: fields.price,
    precedents,
    priceWith,
    ask,
  });
  if (!learned) return null;
  const { replay, answers } = learned;
  const example = {
    ...(await job.sampleOf(answers)),
    offer: { ...fields, status: 'ok' as const },
    footing,
    replay,
  };
  await lessons.change(({ forms }) => ({ forms: formsAfter(forms, example) }));
  return replay;
}

/** Reads a rendering from scratch, and learns from it. */
export async function visitRendering(
  job: Job,
  rendering: Rendering,
  observedAt: Date,
  note: ScriptNote | null,
): Promise<Visit> {
  const { bytes, options } = renderedPage(rendering, job.url, observedAt);
  const result = await job.readFromScratch(bytes, options, job.recipe, job.formerGuide);
  const before = replayIn(note);
  const { reading, isRead, isRefused } = judgeRendering(rendering, result, job, observedAt, before);
  if (!isRead) return { reading, learned: null, tier: null };

  // The reading stands if the shop has no turn left for a trial.
  const learning = isRefused && before ? null : learn(job, rendering, reading, note);
  const replay = await learning?.catch((error) => {
    if (error instanceof ShopBusy) return undefined;
    throw error;
  });
  const sequel = replay
    ? describeReplay(replay)
    : 'No request alone stands for it, so the next check renders it too.';
  return {
    reading,
    learned: null,
    tier: 'scratch',
    explanation: {
      ...result.explanation,
      reason: `${result.explanation.reason} The page was rendered in a browser. ${sequel}`,
    },
    former: result.former && readingOfRendering(rendering, result.former, observedAt),
    siteName: result.siteName,
    script: isRefused && before ? { kind: 'refused', replay: before } : noteAfter(note, replay, observedAt),
  };
}
