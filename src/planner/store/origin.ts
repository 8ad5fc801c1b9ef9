import { createReadStream } from "node:fs";
import { open, stat, writeFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { unescape as percentDecoded } from "node:querystring";
import { fileURLToPath } from "node:url";
import { type Downloaded, download, printableUrl, type Validators } from "../../adapters/http/download.ts";
import { plainText } from "../../lib/text.ts";
import { MINUTE } from "../../model/time.ts";
import { WordedError } from "../../model/worded-error.ts";
import type { ImportProgress } from "../../ports/feed-admin.ts";
import { LIMITS, tooMany } from "../../timetable/build/limits.ts";
import { clientNameFor } from "./known-feeds.ts";

export const isUrl = (origin: string): boolean => /^https?:\/\//.test(origin);

/** What someone typed, as an absolute path or a URL that means the same from any working directory. */
export function resolveOrigin(typed: string): string {
  const text = typed.trim();
  if (!text)
    throw new WordedError(
      "INVALID_INPUT",
      "No feed was given. Give a GTFS zip, a folder, a URL or a name from: perron feeds search",
    );
  if (!/^[a-z][a-z0-9+.-]+:\/\//i.test(text)) return resolve(typed);
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol === "file:" && !url.host) return fileURLToPath(url);
  if (url && isUrl(url.href)) return url.href;
  throw new WordedError("INVALID_INPUT", "That is not a valid http or https URL. Check it, or give a downloaded file.");
}

export const printableOrigin = (origin: string): string =>
  plainText(isUrl(origin) ? printableUrl(new URL(origin)) : origin, 500);

export function fileNameOf(origin: string): string {
  if (!isUrl(origin)) return basename(origin);
  const { pathname, hostname } = new URL(origin);
  return percentDecoded(basename(pathname)) || hostname;
}

interface Fetching {
  userAgent: string;
  held?: Validators;
  onProgress?: ImportProgress;
}

/** Brings the origin to `zip`, and onto the disk: it is the one file that cannot be made again. */
export async function fetchZip(origin: string, zip: string, { onProgress, ...context }: Fetching): Promise<Downloaded> {
  let fetched: Downloaded = { modified: true };
  if (isUrl(origin)) {
    fetched = await download(new URL(origin), zip, {
      ...context,
      headers: clientNameFor(new URL(origin)),
      maxBytes: LIMITS.archiveBytes,
      stallMs: MINUTE,
      onProgress: (bytes, fraction) => onProgress?.({ step: "download", bytes, fraction }),
    });
  } else {
    await copyAsZip(origin, zip);
  }
  const file = await open(zip, "r+");
  await file.sync().finally(() => file.close());
  return fetched;
}

async function copyAsZip(path: string, zip: string): Promise<void> {
  const shown = printableOrigin(path);
  const status = await stat(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
    // A URL typed without its scheme ends up here, key and all.
    throw new WordedError("NOT_FOUND", `There is no file or folder ${shown.replace(/\?.*/, "")}. Check the path.`);
  });
  if (status.isDirectory()) {
    const { zipFolder } = await import("./zip-folder.ts");
    return zipFolder(path, zip);
  }
  if (!status.isFile()) {
    throw new WordedError("INVALID_INPUT", `${shown} is neither a file nor a folder. Save the feed as a file first.`);
  }
  if (status.size > LIMITS.archiveBytes) throw tooMany("GB in its zip", LIMITS.archiveBytes / 2 ** 30);
  // Not copyFile, which would carry over the original's permissions.
  await writeFile(zip, createReadStream(path, { highWaterMark: 2 ** 20 }));
}
