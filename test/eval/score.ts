export interface Answer {
  id: string;
  given: string | null;
  /** Every acceptable value; none if the right answer is no value. */
  accepted: (string | null)[];
}

export function isRight({ given, accepted }: Answer): boolean {
  return given === null ? accepted.length === 0 || accepted.includes(null) : accepted.includes(given);
}

/** A wrong answer is a false positive and, where a value was due, a false negative too. */
export function score(answers: Answer[]) {
  const given = answers.filter((answer) => answer.given !== null);
  const right = given.filter(isRight).length;
  const due = answers.filter(
    ({ given, accepted }) =>
      accepted.length > 0 && (!accepted.includes(null) || accepted.includes(given ?? '')),
  ).length;
  return {
    count: answers.length,
    given: given.length,
    precision: right / given.length,
    recall: right / due,
    f1: (2 * right) / (given.length + due),
    misses: answers.filter((answer) => !isRight(answer)),
  };
}
