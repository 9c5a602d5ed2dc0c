import { api } from '../../api/api.js';
import type { Watch } from '../../api/types.js';
import { formatMoney } from '../../format/numbers.js';
import { stockName } from '../../format/words.js';
import { Action, ButtonLink } from '../../ui/action.js';

export function readingOf({ status, reason, latest, unconfirmed, review }: Watch): string {
  if (status === 'pending') return 'Nothing yet, as the check waits for the shop';
  if (status !== 'ok' || !latest) return `No price. ${reason ?? ''}`;
  if (review) return `${formatMoney(latest.price, latest.currency)} · In doubt`;
  if (unconfirmed) return `${formatMoney(unconfirmed.price, unconfirmed.currency)} · To be confirmed`;
  const { price, currency, availability, title } = latest;
  return [formatMoney(price, currency), availability && stockName(availability), title]
    .filter(Boolean)
    .join(' · ');
}

export function Undo({ watch, onDone }: { watch: Watch; onDone?: (watch: Watch) => void }) {
  const lesson = watch.lessons.at(-1);
  return (
    lesson && (
      <Action
        does="undoExample"
        className="small"
        run={() => api.unlessChanged(watch).undoExample(watch.id)}
        done={(undone) => `Undone. Now read: ${readingOf(undone)}`}
        onDone={onDone}
      >
        {lesson.scope === 'shop' ? 'Undo for the whole shop' : 'Undo'}
      </Action>
    )
  );
}

export function Corrections({ watch }: { watch: Watch }) {
  const { id, status, latest, rules } = watch;
  return (
    <>
      <Undo watch={watch} />
      {rules && (
        <Action
          does="forgetExamples"
          className="small"
          run={() => api.unlessChanged(watch).forgetExamples(id)}
          done="From its next check, the watch is read as its shop is."
        >
          Forget its own rules
        </Action>
      )}
      {status === 'ok' && latest && (
        <Action
          does="teachWatch"
          className="small"
          run={() => api.unlessChanged(watch).teachWatch(id, { wrongPrice: latest.price })}
          done={(taught) => `Now read: ${readingOf(taught)}`}
        >
          Mark as wrong
        </Action>
      )}
      <ButtonLink does="teachWatch" href={`/watches/${id}/teach`} className="small">
        {latest ? 'Correct it' : 'Point at the price'}
      </ButtonLink>
    </>
  );
}
