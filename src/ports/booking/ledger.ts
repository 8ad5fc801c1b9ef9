/** The sandbox's own books, apart from our orders as a real provider's are. Values are plain data. */
export interface Ledger {
  read<T>(key: string): Promise<T | undefined>;
  /** Replaces an entry by what `change` makes of it, in one step among all processes, and returns that. */
  update<T>(key: string, change: (entry: T | undefined) => T): Promise<T>;
  entries<T>(prefix: string): Promise<T[]>;
}
