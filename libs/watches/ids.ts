/** A time as text that sorts as the time does, so that ids made from it page in order. */
export function sortableTime(time: Date): string {
  return time.getTime().toString(36).padStart(9, '0');
}

export function eventId(at: Date, subjectId: string, sequence: number): string {
  return `evt_${sortableTime(at)}${subjectId}${sequence.toString(36).padStart(5, '0')}`;
}
