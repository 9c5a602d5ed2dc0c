import type { Metrics } from '#base/telemetry';
import { shopOf } from '#base/urls';
import type { Browser, Failure, FirstPage } from '#reading/browser';
import { failedReading, type Reading } from '#reading/model';
import { bearsOnOffer } from '#reading/replay';
import type { Download } from '../response.js';
import type { ScriptReader, Visit } from '../visit.js';
import { type Asked, type Job, type JobParts, jobOf } from './job.js';
import { afterMarkup, TRUSTED_MS, trustsMarkup } from './lessons.js';
import { addsNothing, idleNote, type ScriptNote } from './note.js';
import { createBrowserPlaces } from './places.js';
import { visitRendering } from './rendered.js';
import { asUnfinished, outlasts, renderedPage, withoutBrowser } from './shell.js';
import { carried, replayed } from './shortcuts.js';

export interface ScriptParts extends JobParts {
  browser: Browser | null;
  /** How many checks the process runs at once. */
  concurrency: number;
  metrics: Metrics;
}

type Shell = Parameters<ScriptReader['read']>[0];

const idle = ({ recipe }: Job, plain: Visit, script: ScriptNote & { kind: 'idle' }): Visit => ({
  ...plain,
  reading: script.isRefused ? asUnfinished(plain.reading, recipe) : plain.reading,
  script,
});

/** The page as it was fetched, if its scripts are not to be run this time. */
function unrendered(job: Job, { plain, note, isFresh, hasShownPrice }: Shell): Visit | null {
  const { status, availability } = plain.reading;
  if (note?.kind === 'idle' && note.until > job.now() && (status === 'ok' || !isFresh))
    return idle(job, plain, note);
  // Many shops take the price off a page that is sold out.
  return status !== 'ok' && hasShownPrice && availability === 'OutOfStock' ? plain : null;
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
    const hasAskedForData =
      shown.script?.kind === 'replayed' ||
      ('answers' in rendering && rendering.answers.some(({ request }) => bearsOnOffer(request, job.url)));
    return { shown, hasAskedForData };
  }

  async function read(job: Job, shell: Shell): Promise<Visit> {
    const { plain, first, note, isFresh } = shell;
    const isNeeded = (note !== null && note.kind !== 'idle') || job.recipe.browser === 'always';
    /** Its markup gives a price, which is all that is known of a page that nobody has rendered. */
    const isDeclared = plain.reading.status === 'ok' && !isNeeded;
    if (!browser)
      return isDeclared
        ? plain
        : { ...plain, reading: withoutBrowser(plain.reading), learned: null, script: note };
    const asFetched = !isNeeded && unrendered(job, shell);
    if (asFetched) return asFetched;
    const shortcut = !note && !isFresh && first.url === job.url && (await carried(job, plain.reading));
    if (shortcut) {
      replays.inc({ result: 'carried' });
      return shortcut;
    }

    const { shown, hasAskedForData } = await places.within(shopOf(job.url), () =>
      render(browser, job, first, note),
    );
    if (!isNeeded && !shown.tier && outlasts(plain.reading, shown.reading)) {
      const guess = idle(job, plain, idleNote(job.now(), true));
      return shown.reading.status === 'unreachable' ? { ...guess, learned: null, script: null } : guess;
    }
    const isIdle = !isNeeded && addsNothing(plain.reading, shown.reading, hasAskedForData);
    const lessons =
      isDeclared && (await job.lessons().change((known) => afterMarkup(known, isIdle, job.now())));
    const forMs = lessons && trustsMarkup(lessons, job.now()) ? TRUSTED_MS : undefined;
    return isIdle ? idle(job, plain, idleNote(job.now(), false, forMs)) : shown;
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
