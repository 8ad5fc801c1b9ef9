import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { hiddenFault, WordedError } from "../../model/worded-error.ts";
import { writePrivately } from "./disk.ts";

const SHORTEST = 32;
const NO_KEY = "The server lacks the key to what it has stored.";

export interface KeySources {
  dataDir: string;
  /** `PERRON_DATA_KEY` */
  setting: string | undefined;
  databasePath: string;
}

/** The keys that a database may be under. A new one is put under the first. */
export type DataKeys = string | readonly [string, ...string[]];

export const keyFileIn = (dataDir: string): string => join(dataDir, "data.key");

/** The key that orders are encrypted with: the setting, or else the data folder's own, made along with the database. */
export async function dataKey({ dataDir, setting, databasePath }: KeySources): Promise<string> {
  if (setting !== undefined) return checked(setting, "PERRON_DATA_KEY", "Make one with: openssl rand -base64 32");
  const path = keyFileIn(dataDir);
  // In this order: whoever made the database had made the key before.
  const hasDatabase = existsSync(databasePath);
  if (!existsSync(path)) {
    if (hasDatabase) {
      throw hiddenFault(
        NO_KEY,
        `The orders are encrypted, and their key is missing. Set PERRON_DATA_KEY to it, or restore ${path}.`,
      );
    }
    await writePrivately(path, `${randomBytes(32).toString("base64")}\n`, { replace: false });
  }
  const text = await readFile(path, "utf8").catch(({ code }: NodeJS.ErrnoException) => {
    throw hiddenFault(NO_KEY, `${path} cannot be read (${code}). Check its owner and permissions.`);
  });
  return checked(text, `The key in ${path}`, "Restore the file from a backup.");
}

/** That key, and then the file's, since the setting may have been given after the database was made. */
export async function dataKeys(sources: KeySources): Promise<DataKeys> {
  const key = await dataKey(sources);
  if (sources.setting === undefined) return key;
  const inFile = (await readFile(keyFileIn(sources.dataDir), "utf8").catch(() => "")).trim();
  return inFile ? [key, inFile] : key;
}

function checked(text: string, name: string, advice: string): string {
  const key = text.trim();
  if (key.length < SHORTEST) throw hiddenFault(NO_KEY, `${name} is shorter than ${SHORTEST} characters. ${advice}`);
  return key;
}

export const replaceKeyFile = (dataDir: string, key: string) => writePrivately(keyFileIn(dataDir), `${key}\n`);

export const unusable = (message: string) => new WordedError("SERVICE_UNAVAILABLE", message, { retryable: false });
