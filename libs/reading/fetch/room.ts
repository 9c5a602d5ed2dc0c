import { headerOf, type ResponseHead } from './response-head.js';

/** Up to this size a page needs no room. The largest of 140 real product pages had 2 MB. */
export const ORDINARY_PAGE_BYTES = 2 * 2 ** 20;

/** A smaller answer, such as a robots.txt, is not worth holding back. */
const MIN_HELD_BYTES = 16 * 1024;

type Release = () => void;

/** A process's memory for pages that are larger than ordinary. */
export type Room = {
  /** Null if it would have to wait. */
  tryTake(shop: string, bytes: number): Release | null;
  take(shop: string, bytes: number): Promise<Release>;
  /** Whether so many wait that a page of this shop had better come again later. */
  isCrowded(shop: string): boolean;
  /** Resolves when a page will be read soon. Until then it stays compressed, at a seventh of its size. */
  readerInSight?(shop: string): Promise<void>;
};

/** The room that one request holds. Without a `room`, there is always enough. */
export function createClaim(room: Room | undefined, shop: string, maxBytes: number) {
  let release: Release | null = null;
  let neededBytes = maxBytes;
  let heldBytes = 0;
  const isCovered = () => !room || heldBytes >= neededBytes;

  function leave(): void {
    release?.();
    [release, heldBytes] = [null, 0];
  }

  /** Whether a large page has its room, which is taken if it is free. */
  function tryEnter(): boolean {
    if (isCovered()) return true;
    leave();
    release = room?.tryTake(shop, neededBytes) ?? null;
    if (release) heldBytes = neededBytes;
    return isCovered();
  }

  return {
    leave,
    tryEnter,
    isCovered,
    beforeDecoding: (sentBytes: number) => sentBytes >= MIN_HELD_BYTES && room?.readerInSight?.(shop),

    /** Whether the download may go on. */
    admits(head: ResponseHead, receivedBytes: number): boolean {
      const statedBytes = Number(headerOf(head, 'content-length'));
      neededBytes = statedBytes && !head.headers['content-encoding'] ? statedBytes : maxBytes;
      return Math.max(statedBytes, receivedBytes) <= ORDINARY_PAGE_BYTES || tryEnter();
    },

    /** Waits for room, unless `onCrowded` throws. */
    async enter(onCrowded: () => void): Promise<void> {
      if (!room || tryEnter()) return;
      if (room.isCrowded(shop)) onCrowded();
      release = await room.take(shop, neededBytes);
      heldBytes = neededBytes;
    },
  };
}

export type Claim = ReturnType<typeof createClaim>;
