/** Plain data under a key, never on disk. Values must survive a round trip through JSON. */
export interface Store {
  /** Handles and cached answers, which may be dropped early to make room. */
  get<T>(key: string): Promise<T | undefined>;
  /** When room is short, the `owner` who takes most makes it. By default that is the caller being served. */
  set<T>(key: string, value: T, lifetimeMs: number, owner?: string): Promise<void>;
  dropValuesOf(owner: string): Promise<void>;

  /** Each read or write starts a record's lifetime anew. One that is not there has no fields. */
  record<T extends object>(key: string, lifetimeMs: number): Promise<Partial<T>>;
  /** Writes these fields in one step and leaves the others, so that writers need no lock. */
  amendRecord<T extends object>(key: string, fields: Partial<T>, lifetimeMs: number): Promise<void>;
  dropRecord(key: string): Promise<void>;
}

/** Its own `get` and `set` never fail: they fall back on what this instance wrote, which another may have replaced. */
export interface Cache extends Pick<Store, "get" | "set"> {
  /** What every instance sees. While out of reach, it rejects with `StoreAway`. */
  shared: Store;
  /** This process's memory. Where there is one instance, it is `shared` itself. */
  own: Store;
}

/** Whether other instances see what this one writes. */
export const isShared = ({ shared, own }: Cache): boolean => shared !== own;

/** A write that ends so may have happened all the same. */
export class StoreAway extends Error {
  override name = "StoreAway";
}

/** For `catch`: gives undefined for a store that is out of reach, and passes any other fault on. */
export function unlessAway(error: unknown): undefined {
  if (!(error instanceof StoreAway)) throw error;
}
