import { readFile } from "node:fs/promises";

/** Set by the build. The name holds a hash, so a running server never gets the thread of a later build. */
declare const SEARCH_THREAD_FILE: string;

/** Kept as text, so that a thread can still be replaced long after a rebuild has removed the file. */
export const readProgram = (): Promise<string> => readFile(new URL(SEARCH_THREAD_FILE, import.meta.url), "utf8");
