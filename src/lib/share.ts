import { AsyncLocalStorage } from "node:async_hooks";

const shares = new AsyncLocalStorage<string>();

/** Whatever `work` caches, however deep down, takes its room from this caller's share. */
export const inShareOf = <T>(caller: string, work: () => T): T => shares.run(caller, work);

/** Empty for what the process does on its own account. */
export const currentShare = (): string => shares.getStore() ?? "";
