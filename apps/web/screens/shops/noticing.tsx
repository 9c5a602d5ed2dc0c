import { spanInWords } from '#base/text';
import type { Shop } from '../../api/types.js';
import { Card } from '../../ui/layout.js';
import { Ago, Badge } from '../../ui/values.js';

type Signs = NonNullable<Shop['signs']>;

const STATES = {
  working: 'Working',
  waiting: 'Waiting',
  none: 'No catalogue',
  costly: 'Not worth it',
  noisy: 'Noisy',
  failing: 'Failing',
} satisfies Record<Signs['state'], string>;

const perSecond = (rate: number) => rate.toLocaleString(undefined, { maximumSignificantDigits: 3 });

function Sweeps({ sources, pages, requests, everySeconds, sweptAt, lastSignAt }: Signs) {
  if (!everySeconds || !sweptAt) return null;
  return (
    <p className="detail">
      {pages.toLocaleString()} pages in {requests.toLocaleString()} {requests === 1 ? 'request' : 'requests'}{' '}
      ({sources.join(', ')}), every {spanInWords(everySeconds)} · swept <Ago time={sweptAt} /> ·{' '}
      {lastSignAt ? (
        <>
          last sign <Ago time={lastSignAt} />
        </>
      ) : (
        'no sign yet'
      )}
    </p>
  );
}

export function Noticing({ load }: { load: Shop }) {
  const { overloaded, rate, neededRate, reachableIntervalSeconds, longestWaitSeconds, signs } = load;
  return (
    <Card title="Noticing changes" about="How soon a new price at this shop is seen">
      <ul className="rows">
        <li>
          <div>
            Requests a second
            <p className="detail">
              Its watches need {perSecond(neededRate)}, and it may get {perSecond(rate)}. Reading every page
              once takes {spanInWords(reachableIntervalSeconds)}.
            </p>
          </div>
          {overloaded ? <Badge tone="warn">Overloaded</Badge> : <Badge tone="good">Keeps up</Badge>}
        </li>
        <li>
          <div>
            Longest wait
            <p className="detail">
              After a page's turn. Those that change often or are close to your price wait less.
            </p>
          </div>
          <span className="amount">{spanInWords(longestWaitSeconds)}</span>
        </li>
        <li>
          <div>
            Signs from its catalogue
            <p className="detail">
              {signs?.because ??
                (overloaded
                  ? 'Its catalogue is being looked for.'
                  : 'They are used once it cannot keep up, or you add its range.')}
            </p>
            {signs && <Sweeps {...signs} />}
          </div>
          {signs && <Badge tone={signs.state === 'working' ? 'good' : 'warn'}>{STATES[signs.state]}</Badge>}
        </li>
      </ul>
    </Card>
  );
}
