import { rename } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { WordedError } from "../../model/worded-error.ts";

/** What Windows answers while a virus scanner or an indexer has a new file open. Node does not try again. */
const IN_USE = ["EPERM", "EACCES", "EBUSY"];
/** Some 20 seconds in all: less than another command waits for the lock that is held meanwhile. */
const PAUSES_MS = [10, 30, 100, 300, ...Array<number>(20).fill(1000)];

/** Moves what was just written into place, once no other program holds it. */
export async function renameWhenFree(from: string, to: string): Promise<void> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await rename(from, to);
    } catch (error) {
      const { code = "" } = error as NodeJS.ErrnoException;
      if (!IN_USE.includes(code)) throw error;
      const pause = PAUSES_MS[attempt];
      if (pause === undefined) {
        const fact = `Could not move a new file into place at ${to} (${code}).`;
        const advice = "Another program, such as a virus scanner, may have it open. Exempt the data folder from it.";
        throw new WordedError("SERVICE_UNAVAILABLE", [fact, advice], { cause: error });
      }
      await sleep(pause);
    }
  }
}
