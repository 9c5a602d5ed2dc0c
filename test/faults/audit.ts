/** What a run left behind: what the shops served, and what the service stored, delivered and acknowledged. */
export interface Records {
  /** A restore went back from the step `restoredAt` to the step `backupAt`. */
  watches: { id: string; served: string[]; history: string[]; backupAt: number; restoredAt: number }[];
  events: Message[];
  /** Requests that the receiver verified and answered with a 2xx. */
  received: Message[];
  writes: { what: string; isThere: boolean }[];
}

interface Message {
  id: string;
  type: string;
  data: { watchId: string; price: string; previousPrice: string; sequence: number };
}

export function dropsIn(served: string[]) {
  return served.flatMap((price, at) =>
    Number(price) < Number(served[at - 1]) ? [{ price, previousPrice: served[at - 1] }] : [],
  );
}

/** The prices served, without those that the first restore went back past. */
export const rememberedOf = ({ served, backupAt, restoredAt }) =>
  served.filter((_, step) => step <= backupAt || step >= restoredAt);

const nameOf = ({ watchId, price }) => `the drop of ${watchId} to ${price}`;

/** Every broken promise, in words. */
export function audit({ watches, events, received, writes }: Records): string[] {
  const findings: string[] = [];
  const drops = new Map();
  for (const { id, served, history, backupAt, restoredAt } of watches) {
    const remembered = rememberedOf({ served, backupAt, restoredAt });
    if (history.join() !== remembered.join())
      findings.push(`The history of ${id} is ${history}, but should be ${remembered}.`);
    // After the restore, the price that the shop shows is a drop if it is below the backup's.
    for (const [prices, isKept] of [
      [served, false],
      [remembered, true],
    ])
      for (const { price, previousPrice } of dropsIn(prices)) {
        const name = nameOf({ watchId: id, price });
        const from = [...(drops.get(name)?.from ?? []), previousPrice];
        drops.set(name, { from, isKept, stored: [], delivered: new Set() });
      }
  }
  const dropOf = ({ type, data }: Message) => {
    const drop = drops.get(nameOf(data));
    return type === 'price.dropped' && drop?.from.includes(data.previousPrice) ? drop : null;
  };

  for (const event of events)
    if (!dropOf(event)?.stored.push(event.id)) findings.push(`The event ${event.id} matches no drop.`);
  const numbered = new Map();
  for (const message of received) {
    const { id, data } = message;
    if (!dropOf(message)?.delivered.add(id)) findings.push(`The webhook ${id} matches no drop.`);
    const number = `The sequence ${data.sequence} of ${data.watchId}`;
    if ((numbered.get(number) ?? id) !== id) findings.push(`${number} is used twice.`);
    numbered.set(number, id);
  }
  for (const [name, { isKept, stored, delivered }] of drops) {
    if (stored.length !== Number(isKept)) findings.push(`There are ${stored.length} events for ${name}.`);
    if (delivered.size === 0) findings.push(`Nothing was delivered for ${name}.`);
    else if (new Set([...delivered, ...stored]).size > 1) findings.push(`There are several ids for ${name}.`);
  }

  for (const { what, isThere } of writes) if (!isThere) findings.push(`The acknowledged ${what} is lost.`);
  return findings;
}

/** A restored backup, once a service on it has caught up with the shops. */
export interface Restored {
  watches: { id: string; served: string[]; history: string[] }[];
  events: Message[];
  /** The ids of the events that existed when the backup began. */
  before: string[];
  /** Of those that were pending in the backup or came after it, and of those that the receiver then got. */
  owed: string[];
  received: string[];
}

export function auditRestored({ watches, events, before, owed, received }: Restored): string[] {
  const findings: string[] = [];
  const counts = new Map<string, number>();
  const nameOfStep = (drop) => `${nameOf(drop)} from ${drop.previousPrice}`;
  for (const { id, served, history } of watches) {
    // It knows all up to the backup, and then the last price.
    if (history.join() !== [...served.slice(0, history.length - 1), served.at(-1)].join())
      findings.push(`The history of ${id} is ${history}, but the shop served ${served}.`);
    for (const drop of dropsIn(history)) counts.set(nameOfStep({ watchId: id, ...drop }), 0);
  }
  for (const { id, data } of events) {
    const count = counts.get(nameOfStep(data));
    if (count === undefined) findings.push(`The event ${id} matches no drop.`);
    else counts.set(nameOfStep(data), count + 1);
  }
  for (const [name, count] of counts)
    if (count !== 1) findings.push(`There are ${count} events for ${name}.`);
  const [stored, delivered] = [new Set(events.map(({ id }) => id)), new Set(received)];
  for (const id of before) if (!stored.has(id)) findings.push(`The event ${id} is missing.`);
  for (const id of owed) if (!delivered.has(id)) findings.push(`The event ${id} was not delivered.`);
  return findings;
}
