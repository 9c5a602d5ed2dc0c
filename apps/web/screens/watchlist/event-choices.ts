import type { EventType } from '#features/events';
import type { Entries } from '../../ui/form/entries.js';

/** Each event has a checkbox of its own name, so that two people's choices can be joined. */
export const eventField = (type: string) => `event ${type}`;

export const eventValuesOf = (types: string[]) =>
  Object.fromEntries(types.map((type) => [eventField(type), true]));

export const chosenAmong = <Type extends EventType>(types: Type[], { has }: Entries) =>
  types.filter((type) => has(eventField(type)));
