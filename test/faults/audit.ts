/** What a run left behind: what the shops served, and what the service stored, delivered and acknowledged. */
export interface Records {
  watches: { id: string; served: string[]; history: string[] }[];
  events: { id: string; type: string; data: { watchId: string; price: string; previousPrice: string } }[];
  /** Requests that the receiver verified and answered with a 2xx. */
  received: { id: string; data: { watchId: string; price: string } }[];
  writes: { what: string; isThere: boolean }[];
}

export function dropsIn(served: string[]) {
  return served.flatMap((price, at) =>
    Number(price) < Number(served[at - 1]) ? [{ price, previousPrice: served[at - 1] }] : [],
  );
}

/** Every broken promise, in words. */
export function audit({ watches, events, received, writes }: Records): string[] {
  const findings: string[] = [];
  const nameOf = ({ watchId, price }) => `the drop of ${watchId} to ${price}`;
  const drops = new Map();
  for (const { id, served, history } of watches) {
    for (const drop of dropsIn(served))
      drops.set(nameOf({ watchId: id, ...drop }), { ...drop, stored: [], delivered: new Set() });
    if (history.join() !== served.join())
      findings.push(`The history of ${id} is ${history}, but the shop served ${served}.`);
  }

  for (const { id, type, data } of events) {
    const drop = drops.get(nameOf(data));
    if (type === 'price.dropped' && drop?.previousPrice === data.previousPrice) drop.stored.push(id);
    else findings.push(`The event ${id} matches no drop.`);
  }
  for (const { id, data } of received) {
    const drop = drops.get(nameOf(data));
    if (drop?.stored.includes(id)) drop.delivered.add(id);
    else findings.push(`The webhook ${id} matches no stored event.`);
  }
  for (const [name, { stored, delivered }] of drops) {
    if (stored.length !== 1) findings.push(`There are ${stored.length} events for ${name}.`);
    if (delivered.size === 0) findings.push(`Nothing was delivered for ${name}.`);
  }

  for (const { what, isThere } of writes) if (!isThere) findings.push(`The acknowledged ${what} is lost.`);
  return findings;
}
