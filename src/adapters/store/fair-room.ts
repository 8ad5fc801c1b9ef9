interface Share<Value> {
  owner: string;
  size: number;
  /** Least recently used first. */
  entries: Map<string, { value: Value; size: number }>;
}

/** A map of limited size. When it is full, the owner who takes most loses what they have used least recently. */
export function fairRoom<Value>(room: number) {
  const shareOfKey = new Map<string, Share<Value>>();
  const shares = new Map<string, Share<Value>>();
  /** By the power of two of their size, so that a large share is found without a look at every small one. */
  const classes: Set<Share<Value>>[] = [];
  let taken = 0;

  function resize(share: Share<Value>, by: number): void {
    classes[classOf(share.size)]?.delete(share);
    share.size += by;
    taken += by;
    if (share.entries.size === 0) return void shares.delete(share.owner);
    const sizeClass = classOf(share.size);
    classes[sizeClass] = (classes[sizeClass] ?? new Set()).add(share);
  }

  function largest(): Share<Value> | undefined {
    let found: Share<Value> | undefined;
    let looks = 0;
    for (const share of classes.findLast((members) => members?.size) ?? []) {
      if (!found || share.size > found.size) found = share;
      if (++looks === MOST_LOOKS) break;
    }
    return found;
  }

  function remove(key: string): void {
    const share = shareOfKey.get(key);
    const entry = share?.entries.get(key);
    if (!share || !entry) return;
    shareOfKey.delete(key);
    share.entries.delete(key);
    resize(share, -entry.size);
  }

  return {
    remove,
    ownerOf: (key: string): string | undefined => shareOfKey.get(key)?.owner,
    isFullWith: (size: number): boolean => taken + size > room,

    get(key: string): Value | undefined {
      const entries = shareOfKey.get(key)?.entries;
      const entry = entries?.get(key);
      if (!entries || !entry) return undefined;
      entries.delete(key);
      entries.set(key, entry);
      return entry.value;
    },

    set(key: string, value: Value, size: number, owner: string): void {
      remove(key);
      if (size > room) return;
      const share = shares.get(owner) ?? { owner, size: 0, entries: new Map() };
      shares.set(owner, share);
      shareOfKey.set(key, share);
      share.entries.set(key, { value, size });
      resize(share, size);
      while (taken > room) remove(largest()?.entries.keys().next().value ?? key);
    },

    removeAllOf(owner: string): void {
      for (const key of shares.get(owner)?.entries.keys() ?? []) remove(key);
    },

    removeWhere(isDone: (value: Value) => boolean): void {
      for (const { entries } of shares.values()) for (const [key, { value }] of entries) if (isDone(value)) remove(key);
    },
  };
}

/** Among more shares of one class than this, one that is at least half as large as the largest will do. */
const MOST_LOOKS = 64;

const classOf = (size: number): number => 32 - Math.clz32(size);
