/** One round of a periodic job. A number in return is how long nobody runs it again, in milliseconds. */
export type RunOnce = () => Promise<unknown>;

export interface NewJob<Data> {
  /** While a job with this id is queued or running, another is dropped. */
  id: string;
  data: Data;
  delayMs?: number;
  /** Goes to the head of the queue. */
  urgent?: boolean;
}

export interface JobQueue<Data> {
  add(jobs: NewJob<Data>[]): Promise<void>;
  depth(): Promise<Record<'waiting' | 'delayed' | 'active', number>>;
}

export interface Lock {
  /** Never rejects. With `afterMs`, the lock stays taken for that long. */
  end(afterMs?: number): Promise<void>;
}

/** Null if another process holds it. */
export type TryLock = (name: string, ttlMs: number) => Promise<Lock | null>;
