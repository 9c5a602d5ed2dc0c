// A shop's state is one hash, changed only by these scripts and timed only by Redis's clock:
//   last         when its last request was let through or sent
//   pausedUntil  the end of its Retry-After
//   penalty      what is added to the gap between requests, after signs of trouble
//   penalisedAt  when the penalty last grew
//   claimedUntil an urgent request waits for the next turn, and others leave it to that one
//   planned      the next slot that the scheduler may give out
//   delay        its Crawl-delay, which holds until delayUntil unless a request renews it

const FIRST_PENALTY_MS = 500;
const MAX_PENALTY_MS = 30_000;
/** How long past its turn an urgent request may take to come for it. */
const CLAIM_MS = 250;
const GIVE_WAY_MS = 100;
/** After a wipe, the time of the last request is lost. Waiting one gap makes up for it, up to here. */
const MAX_WAIT_AFTER_WIPE_MS = 2000;
/** A Crawl-delay outlives two of its gaps by this much, so that one that was lifted soon ends. */
const KEEP_DELAY_MS = 10_000;
const FORGET_AFTER_MS = 10 * 60_000;

// KEYS[1]: the shop's hash. ARGV[1]: the gap that the shop's rate gives, in ms.
const STATE = `
local time = redis.call('TIME')
local now = time[1] * 1000 + time[2] / 1000
local state = redis.call('HMGET', KEYS[1], 'last', 'pausedUntil', 'penalty', 'penalisedAt', 'claimedUntil', 'planned', 'delay', 'delayUntil')
for index = 1, 8 do state[index] = tonumber(state[index]) or 0 end
local last, pausedUntil, penalty, penalisedAt, claimedUntil, planned, delay, delayUntil = unpack(state)
if delayUntil <= now then delay = 0 end
local usualGap = math.max(tonumber(ARGV[1]), delay)
local gap = usualGap + penalty
local function save(...)
  redis.call('HSET', KEYS[1], ...)
  redis.call('PEXPIRE', KEYS[1], math.ceil(math.max(pausedUntil - now, 0) + gap + ${FORGET_AFTER_MS}))
end
`;

/**
 * KEYS[2]: when Redis was first used. KEYS[3]: the shop's pages that have a job.
 * ARGV[2]: 1 if urgent, -1 if it gives way to checks.
 * Returns the ms to wait, which is 0 for "go", the gap without its penalty, and the penalty.
 */
export const TAKE_TURN = `${STATE}
local function wait(ms) return { math.ceil(ms), math.ceil(usualGap), math.ceil(penalty) } end
local turn = math.max(last + gap, pausedUntil)
if last == 0 then
  redis.call('SET', KEYS[2], now, 'NX')
  turn = math.max(turn, redis.call('GET', KEYS[2]) + math.min(gap, ${MAX_WAIT_AFTER_WIPE_MS}))
end
local urgent = ARGV[2] == '1'
if not urgent and claimedUntil > now then return wait(math.max(turn - now, math.min(gap, ${CLAIM_MS}))) end
if ARGV[2] == '-1' and redis.call('ZCOUNT', KEYS[3], now, '+inf') > 0 then return wait(math.max(turn - now, ${GIVE_WAY_MS})) end
if turn <= now then
  save('last', now, 'claimedUntil', 0)
  return wait(0)
end
if urgent then save('claimedUntil', turn + ${CLAIM_MS}) end
return wait(turn - now)`;

/** Takes the next slot, however far off it is. Returns its delay, and the shop's gap. */
export const BOOK = `${STATE}
local slot = math.max(now, planned, last + gap, pausedUntil)
save('planned', slot + usualGap)
return { math.floor(slot - now), math.ceil(gap) }`;

export const MARK_SENT = `${STATE} save('last', now)`;

/** ARGV[2]: the outcome's kind. ARGV[3]: its Retry-After or Crawl-delay in ms, or 0. */
export const REPORT = `${STATE}
if ARGV[2] == 'crawl-delay' then
  -- Of the delays of a shop's hosts, the longest counts.
  if tonumber(ARGV[3]) >= delay then save('delay', ARGV[3], 'delayUntil', now + 2 * ARGV[3] + ${KEEP_DELAY_MS}) end
  return
end
if ARGV[2] == 'answered' then
  if penalty > 0 then save('penalty', penalty > ${FIRST_PENALTY_MS} and penalty / 4 or 0) end
  return
end
pausedUntil = math.max(pausedUntil, now + ARGV[3])
-- Requests that were under way together fail together, and count once.
if now - penalisedAt >= penalty then
  penalty = math.min(math.max(penalty * 2, tonumber(ARGV[1]), ${FIRST_PENALTY_MS}), ${MAX_PENALTY_MS})
  penalisedAt = now
end
save('pausedUntil', pausedUntil, 'penalty', penalty, 'penalisedAt', penalisedAt)`;

/**
 * KEYS[2]: the shop's pages that have a job, each with the time at which that job counts as lost.
 * ARGV[2]: how far ahead to plan. ARGV[3]: the most jobs at once. ARGV[4]: a job's lease. Then the pages.
 * Returns the delay of each page that got a slot.
 */
export const RESERVE = `${STATE}
redis.call('ZREMRANGEBYSCORE', KEYS[2], '-inf', now)
local room = math.min(ARGV[3] - redis.call('ZCARD', KEYS[2]), #ARGV - 4)
local slot = math.max(now, planned, last + gap, pausedUntil)
local delays = {}
while #delays < room and slot <= now + ARGV[2] do
  redis.call('ZADD', KEYS[2], now + ARGV[4], ARGV[#delays + 5])
  delays[#delays + 1] = math.floor(slot - now)
  slot = slot + gap
end
if #delays > 0 then
  -- Without the penalty, which may be gone by then; while it lasts, "last" holds the next slot back.
  save('planned', slot - penalty)
  redis.call('PEXPIRE', KEYS[2], ARGV[4])
end
return delays`;
