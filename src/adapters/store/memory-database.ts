import type { Kysely } from "kysely";
import type { MemoryTables } from "./memory-tables.ts";

/** Where the memory is kept. What goes wrong is a `StoreAway`, whose message tells the operator why and names no path. */
export interface MemoryDatabase {
  /** For the operator. Holds no password. */
  name: string;
  /** See `Memory.isShared`. */
  isShared: boolean;
  /** False until something is first stored. Creates nothing. */
  exists(): Promise<boolean>;
  /** Creates it if need be. */
  open(): Promise<OpenMemory>;
  key(): Promise<string>;
  /** Where that key is, unless it is the setting. */
  keyFile?(): string | undefined;
  /** After a rotation. Gives the file that the key is in from now on, if any. */
  keyChanged(to: string): Promise<string | undefined>;
}

export interface OpenMemory {
  db: Kysely<MemoryTables>;
  /** It may not see later writes by others, so it should be opened anew before long. */
  isReadOnly?: boolean;
  /** Puts what was written safely on the disk, and leaves nothing there of what was erased. */
  settle(): Promise<unknown>;
}
