import { ObjectId } from 'bson';

/** Unique, and ordered by the second in which it was made. */
export const newId = () => new ObjectId().toHexString();

/** A time as text that sorts as the time does, so that ids made from it page in order. */
export function sortableTime(time: Date): string {
  return time.getTime().toString(36).padStart(9, '0');
}

/** Sorts before the id of every event from that time on. */
export const firstEventIdAt = (at: Date) => `evt_${sortableTime(at)}`;

export function eventId(at: Date, subjectId: string, sequence: number): string {
  return `${firstEventIdAt(at)}${subjectId}${sequence.toString(36).padStart(5, '0')}`;
}
