import { setTimeout as sleep } from 'node:timers/promises';
import ipaddr from 'ipaddr.js';
import pLimit from 'p-limit';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { Refusal } from '#base/refusal';

// Choices: more than a team mistypes, and slow enough that a list of a million passwords takes days.
const WINDOW_S = 300;
const FROM_ONE_ADDRESS = 20;
const FROM_ALL = 200;
const WRONG_TURN_MS = 500;
const MAX_IN_LINE = 10;

/** Who sends a token, and where to. `address` is the socket's: a header such as `X-Forwarded-For` can say anything. */
export interface Caller {
  address: string;
  route: string;
}

/** Too short or too uniform to be safe by itself. One of `openssl rand -hex 24` never is. */
export const isGuessable = (token: string) => token.length < 20 || new Set(token).size < 8;

/** With IPv6, one machine has a whole /64. */
function networkOf(address: string): string {
  if (!ipaddr.isValid(address)) return address;
  const bytes = ipaddr.process(address).toByteArray();
  return bytes.slice(0, 8).join('.');
}

/** Counts wrong tokens and codes. It does so in memory, where no outage stops it and a flood costs no write. */
export function createGuesses() {
  const counter = (points: number) => new RateLimiterMemory({ points, duration: WINDOW_S });
  const [byAddress, byAll] = [counter(FROM_ONE_ADDRESS), counter(FROM_ALL)];
  const [seen, repeats] = [counter(1), counter(FROM_ONE_ADDRESS)];

  async function refuseIfSpent(limiter: RateLimiterMemory, key: string): Promise<void> {
    const state = await limiter.get(key);
    if (state && state.remainingPoints === 0 && state.msBeforeNext > 0)
      throw new Refusal(
        'too-often',
        `Too many wrong tokens or codes have been sent. Check yours, and try again in ${Math.ceil(state.msBeforeNext / 1000)} seconds.`,
        { retryAfterMs: state.msBeforeNext },
      );
  }

  async function refuseIfTooMany({ address }: Caller): Promise<void> {
    await refuseIfSpent(byAddress, networkOf(address));
    await refuseIfSpent(byAll, '');
  }

  const line = pLimit(1);

  return {
    /**
     * For a token that could be guessed. Once there have been too many wrong ones, tries wait in one line and each wrong
     * one holds that up, so that a guesser learns little in a day and the right token still gets through.
     */
    async inTurn(caller: Caller, isRight: boolean): Promise<void> {
      await refuseIfTooMany(caller).catch((refusal) =>
        line.pendingCount < MAX_IN_LINE
          ? line(() => (isRight ? undefined : sleep(WRONG_TURN_MS)))
          : Promise.reject(refusal),
      );
    },

    /** Throws if there have been too many. `hash` stands for what was wrong. */
    async count(caller: Caller, hash: string): Promise<void> {
      await refuseIfTooMany(caller);
      // A program that keeps sending a revoked token guesses nothing, so it is slowed alone.
      if ((await seen.penalty(hash)).isFirstInDuration)
        await Promise.all([byAddress.penalty(networkOf(caller.address)), byAll.penalty('')]);
      const repeat = `${hash} ${caller.route}`;
      await refuseIfSpent(repeats, repeat);
      await repeats.penalty(repeat);
    },
  };
}
