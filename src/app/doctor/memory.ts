import type { MemoryDatabase } from "../../adapters/store/memory-database.ts";
import { StoreAway } from "../../ports/cache.ts";
import { cannotBeMade, inspectMemory, memoryDatabases, memoryFolder } from "../memory.ts";
import type { Settings } from "../settings.ts";
import { type Check, type Finding, finding } from "./check.ts";

const SUBJECT = "memory";

export const memoryCheck = (settings: Settings): Check => ({
  subject: SUBJECT,
  async run() {
    if (!settings.remember)
      return [finding("ok", SUBJECT, "Off: contexts and journey ids are not stored. Any from before expire.")];
    const databases = (await memoryDatabases(settings)).filter((database) => database !== undefined);
    return Promise.all(databases.map((database) => examine(database, settings)));
  },
});

async function examine(database: MemoryDatabase, settings: Settings): Promise<Finding> {
  const { name, isShared } = database;
  const mend = "Change the permissions of the data folder, or set PERRON_DATABASE_URL.";
  try {
    if (await cannotBeMade(database, settings)) {
      return finding(
        "warning",
        SUBJECT,
        `${name} cannot be made, so a restart loses contexts and journey ids. ${mend}`,
      );
    }
    if (!(await database.exists())) return finding("ok", SUBJECT, `${name} will be made when first needed.`);
    const { contexts, journeys, damaged, isReadOnly } = await inspectMemory(database);
    if (damaged > 0) {
      const text = `${name} has contexts that cannot be read: ${damaged} of ${contexts}. Their users cannot plan until they clear them, or you restore a backup.`;
      return finding("failed", SUBJECT, text);
    }
    if (isReadOnly)
      return finding("warning", SUBJECT, `${name} cannot be written to, so nothing new is saved. ${mend}`);
    const keyFile = database.keyFile?.();
    if (keyFile && settings.booking.dataKey && !settings.demo) {
      const text = `${name} is under the key in ${keyFile}, so a backup needs that file. To change to PERRON_DATA_KEY, set PERRON_NEW_DATA_KEY to the same and run "perron orders rotate-key".`;
      return finding("warning", SUBJECT, text);
    }
    return finding("ok", SUBJECT, `${name} opens with its key. Contexts: ${contexts}. Journeys: ${journeys}.`);
  } catch (error) {
    if (!(error instanceof StoreAway)) throw error;
    const lastResort = isShared ? "" : ` To start afresh instead, stop Perron and delete ${memoryFolder(settings)}.`;
    return finding("failed", SUBJECT, `${name} cannot be used. ${error.message}${lastResort}`);
  }
}
