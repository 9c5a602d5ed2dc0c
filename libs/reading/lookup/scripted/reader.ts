import type { Metrics } from '#base/telemetry';
import { shopOf } from '#base/urls';
import type { Browser, Failure, FirstPage } from '#reading/browser';
import { ShopBusy } from '#reading/fetch';
import { failedReading, type Reading } from '#reading/model';
import { bearsOnOffer, PROOFS } from '#reading/replay';
import type { Download } from '../response.js';
import type { ScriptReader, Visit } from '../visit.js';
import { type Asked, type Job, type JobParts, jobOf } from './job.js';
import { addsNothing, idleNote, type ScriptNote } from './note.js';
import { createBrowserPlaces } from './places.js';
import { visitRendering } from './rendered.js';
import { renderedPage, withoutBrowser } from './shell.js';
import { carried, replayed } from './shortcuts.js';

export interface ScriptParts extends JobParts {
  browser: Browser | null;
  /** How many checks the process runs at once. */
  concurrency: number;
  metrics: Metrics;
}

const outcomes = (...names: string[]) => names.map((result) => ({ result }));

/** Reads pages whose price a script shows: by a replay, by what the shop's other pages have taught, or in the browser. */
export function createScriptedReader({ browser, concurrency, metrics, ...parts }: ScriptParts) {
  const places = createBrowserPlaces(concurrency);
  const renderings = metrics.counter(
    'renderings_total',
    'Checks in the browser.',
    outcomes('price', 'no-price', 'failed'),
  );
  const replays = metrics.counter(
    'replays_total',
    'Checks by data requests alone.',
    outcomes('held', 'changed', 'carried'),
  );

  async function render({ render }: Browser, job: Job, first: FirstPage, note: ScriptNote | null) {
    const rendering = await render(job.url, first, job.way);
    const shown: Visit =
      'reason' in rendering
        ? {
            reading: failedReading(rendering.status, rendering.reason, first.startedAt),
            learned: null,
            tier: null,
          }
        : await visitRendering(job, rendering, first.startedAt, note);
    renderings.inc({ result: !shown.tier ? 'failed' : shown.reading.price ? 'price' : 'no-price' });
    const isAskedFor =
      'answers' in rendering && rendering.answers.some(({ request }) => bearsOnOffer(request, job.url));
    return { shown, data: { isAskedFor, isReplayed: shown.script?.kind === 'replayed' } };
  }

  async function read(
    job: Job,
    { plain, first, note, isFresh }: Parameters<ScriptReader['read']>[0],
  ): Promise<Visit> {
    const isNeeded = (note !== null && note.kind !== 'idle') || job.recipe.browser === 'always';
    /** Its markup gives a price, which is all that a page that nobody has rendered can be held to. */
    const isDeclared = plain.reading.status === 'ok' && !isNeeded;
    if (!browser)
      return isDeclared
        ? plain
        : { ...plain, reading: withoutBrowser(plain.reading), learned: null, script: note };
    if (note?.kind === 'idle' && note.until > job.now() && (isDeclared || !isFresh))
      return { ...plain, script: note };
    if (isDeclared && (await job.lessons().get()).trueMarkup >= PROOFS) return plain;
    const shortcut = !note && !isFresh && (await carried(job, plain.reading));
    if (shortcut) {
      replays.inc({ result: 'carried' });
      return shortcut;
    }

    const rendered = await places
      .within(shopOf(job.url), () => render(browser, job, first, note))
      .catch((error) => {
        if (isDeclared && error instanceof ShopBusy) return null;
        throw error;
      });
    if (!rendered) return { ...plain, learned: null };
    const isIdle = !isNeeded && addsNothing(plain.reading, rendered.shown.reading, rendered.data);
    if (isDeclared)
      await job.lessons().change(({ trueMarkup }) => ({ trueMarkup: isIdle ? trueMarkup + 1 : 0 }));
    return isIdle ? { ...plain, script: idleNote(job.now()) } : rendered.shown;
  }

  return {
    readerFor: (asked: Asked): ScriptReader => ({
      async replay(note, reading) {
        const visit =
          note.kind === 'replayed' && reading ? await replayed(jobOf(parts, asked), note, reading) : null;
        if (reading && note.kind === 'replayed') replays.inc({ result: visit?.tier ? 'held' : 'changed' });
        if (!visit && note.kind !== 'idle') places.refuseIfCrowded(shopOf(asked.url));
        return visit;
      },
      read: (shell) => read(jobOf(parts, asked), shell),
    }),

    /** A shell as the browser shows it, outside the tiers. */
    async download({ render }: Browser, { url, way }: Asked, first: FirstPage): Promise<Download | Reading> {
      const rendering = await places.within(shopOf(url), () => render(url, first, way));
      const failed = ({ status, reason }: Failure) => failedReading(status, reason, first.startedAt);
      if ('reason' in rendering) return failed(rendering);
      return rendering.flaw ? failed(rendering.flaw) : renderedPage(rendering, url, first.startedAt);
    },
  };
}
