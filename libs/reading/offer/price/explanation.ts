import type { ExplainedCandidate, Explanation } from '#reading/model';
import { type Candidate, type Rule, sameAmount } from './candidate.js';

export interface Decision {
  rule: Rule;
  chosen: Candidate | null;
}

// An explanation is read by a person and sent over the wire.
const MAX_EXPLAINED = 150;
const MAX_QUOTED_CHARS = 120;
const ORDER: ExplainedCandidate['verdict'][] = ['chosen', 'agrees', 'outranked', 'discarded'];

export function explain(candidates: Candidate[], { rule, chosen }: Decision): Omit<Explanation, 'fields'> {
  const explained = candidates.map((candidate): ExplainedCandidate => {
    const { amount, currency, source, text, discardedBy } = candidate;
    const facts = { amount, currency, source, text: text.slice(0, MAX_QUOTED_CHARS) };
    if (candidate === chosen) return { ...facts, verdict: 'chosen', rule: rule.name, reason: rule.reason };
    if (discardedBy)
      return { ...facts, verdict: 'discarded', rule: discardedBy.name, reason: discardedBy.reason };
    if (!chosen) return { ...facts, verdict: 'discarded', rule: rule.name, reason: rule.reason };
    return sameAmount(candidate, chosen)
      ? { ...facts, verdict: 'agrees', rule: rule.name, reason: 'It is the same amount as the chosen one.' }
      : { ...facts, verdict: 'outranked', rule: rule.name, reason: 'Another amount has better evidence.' };
  });
  explained.sort((first, second) => ORDER.indexOf(first.verdict) - ORDER.indexOf(second.verdict));
  return { reason: rule.reason, candidates: explained.slice(0, MAX_EXPLAINED) };
}
