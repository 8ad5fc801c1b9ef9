import { accessSync, constants, existsSync, statfsSync } from "node:fs";
import { link, mkdir, open, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { PerronError } from "../../model/errors.ts";
import { hiddenFault } from "../../model/worded-error.ts";

/** With less, nothing new is begun, so that what is under way can still be finished. */
const LEAST_ROOM = 2 ** 20;

const TROUBLES = {
  full: ["is full", "Make room on it"],
  readOnly: ["cannot be written to", "Mount it for writing, and check the folder's permissions"],
  failing: ["fails or is busy", "Check the disk, its quota, and other programs that use the file"],
} as const;

export type DiskTrouble = keyof typeof TROUBLES;

const TROUBLE_BY_CODE: Record<string, DiskTrouble> = {
  ENOSPC: "full",
  EDQUOT: "full",
  EROFS: "readOnly",
  EACCES: "readOnly",
  EPERM: "readOnly",
};

/** It passes once the disk is mended, with no restart. */
export function diskFault(trouble: DiskTrouble, path: string, cause?: unknown): PerronError {
  const [state, remedy] = TROUBLES[trouble];
  return hiddenFault(`The server's disk ${state}.`, `The disk of ${path} ${state}. ${remedy}.`, {
    cause,
    retryable: true,
  });
}

/** A page that SQLite or PostgreSQL cannot read. */
export function isCorruption(error: unknown): boolean {
  const { message, code } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
  return message === "database disk image is malformed" || code === "XX001";
}

/** Puts a refusal of the file system into words. Any other error is returned as it is. */
export function asDiskFault(error: unknown, path: string): unknown {
  const { code = "", syscall } = error as NodeJS.ErrnoException;
  return syscall && !(error instanceof PerronError)
    ? diskFault(TROUBLE_BY_CODE[code] ?? "failing", path, error)
    : error;
}

export const nearestExisting = (path: string): string =>
  existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));

/** Fails if the folder, which may be yet to be made, takes no more. It writes nothing. */
export function requireRoom(folder: string): void {
  const existing = nearestExisting(folder);
  try {
    accessSync(existing, constants.W_OK);
    // A file system that does not count its blocks or files says that it has none.
    const { blocks, bavail, bsize, files, ffree } = statfsSync(existing);
    if ((blocks > 0 && bavail * bsize < LEAST_ROOM) || (files > 0 && ffree === 0)) throw diskFault("full", folder);
  } catch (error) {
    throw asDiskFault(error, folder);
  }
}

/**
 * The file appears whole, for its owner alone, and outlasts a power cut. Without `replace`, one that is there stays, so
 * all who start together end up with the first one's.
 */
export async function writePrivately(path: string, content: string | Uint8Array, { replace = true } = {}) {
  // It starts with the file's name, so that one left by a crash is found with it.
  const draft = `${path}.${crypto.randomUUID()}.tmp`;
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await writeFile(draft, content, { flag: "wx", mode: 0o600, flush: true });
    await (replace ? rename(draft, path) : link(draft, path).catch(unlessExists));
    await flushFolder(dirname(path));
  } catch (error) {
    throw asDiskFault(error, path);
  } finally {
    await rm(draft, { force: true }).catch(() => {});
  }
}

function unlessExists(error: NodeJS.ErrnoException): void {
  if (error.code !== "EEXIST") throw error;
}

/** Windows has no such call. */
async function flushFolder(path: string): Promise<void> {
  if (process.platform === "win32") return;
  const folder = await open(path);
  await folder.sync().finally(() => folder.close());
}
