/** A length of time, rounded up: "75 s", "84 min", "3.8 h", "2.5 days". */
export function spanInWords(seconds: number): string {
  if (seconds < 120) return `${Math.ceil(seconds)} s`;
  if (seconds < 7200) return `${Math.ceil(seconds / 60)} min`;
  return seconds < 172_800 ? `${Math.ceil(seconds / 360) / 10} h` : `${Math.ceil(seconds / 8640) / 10} days`;
}
