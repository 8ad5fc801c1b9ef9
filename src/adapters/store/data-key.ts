import { randomBytes, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { link, mkdir, open, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { WordedError } from "../../model/worded-error.ts";

const SHORTEST = 32;

export interface KeySources {
  dataDir: string;
  /** `PERRON_DATA_KEY` */
  setting: string | undefined;
  databasePath: string;
}

export const keyFileIn = (dataDir: string): string => join(dataDir, "data.key");

/** The key that orders are encrypted with: the setting, or else the data folder's own, made along with the database. */
export async function dataKey({ dataDir, setting, databasePath }: KeySources): Promise<string> {
  if (setting !== undefined) return checked(setting, "PERRON_DATA_KEY", "Make one with: openssl rand -base64 32");
  const path = keyFileIn(dataDir);
  // In this order: whoever made the database had made the key before.
  const hasDatabase = existsSync(databasePath);
  if (!existsSync(path)) {
    if (hasDatabase) {
      throw unusable(
        `The orders are encrypted, and their key is missing. Set PERRON_DATA_KEY to it, or restore ${path}.`,
      );
    }
    await generate(path);
  }
  return checked(await readFile(path, "utf8"), `The key in ${path}`, "Restore the file from a backup.");
}

function checked(text: string, name: string, advice: string): string {
  const key = text.trim();
  if (key.length < SHORTEST) throw unusable(`${name} is shorter than ${SHORTEST} characters. ${advice}`);
  return key;
}

/** A link appears whole and never replaces a file, so all who start together end up with the first one's key. */
const generate = (path: string) => writeKey(path, randomBytes(32).toString("base64"), link);

export const replaceKeyFile = (dataDir: string, key: string) => writeKey(keyFileIn(dataDir), key, rename);

async function writeKey(path: string, key: string, putInPlace: typeof rename): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const draft = `${path}.${randomUUID()}.tmp`;
  try {
    await writeFile(draft, `${key}\n`, { flag: "wx", mode: 0o600, flush: true });
    await putInPlace(draft, path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  } finally {
    await rm(draft, { force: true });
  }
  await flushFolder(dirname(path));
}

/** Or a power cut could keep the orders and lose their key. Windows has no such call. */
async function flushFolder(path: string): Promise<void> {
  if (process.platform === "win32") return;
  const folder = await open(path);
  await folder.sync().finally(() => folder.close());
}

export const unusable = (message: string) => new WordedError("SERVICE_UNAVAILABLE", message, { retryable: false });
