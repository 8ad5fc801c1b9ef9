import { createHash } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { PerronError } from "../../model/errors.ts";
import { WordedError } from "../../model/worded-error.ts";
import { announcedLength, get, reasonOf } from "./get.ts";

/** What a server calls one version of a file (RFC 9110, 8.8). */
export interface Validators {
  /** A digest of the URL that answered, after any redirects: they say nothing of another, and it may hold a key. */
  resource: string;
  etag?: string;
  lastModified?: string;
}

export interface Downloaded {
  /** If not, the version that is `held` still stands, and the file is empty. */
  modified: boolean;
  validators?: Validators;
}

export interface DownloadOptions {
  userAgent: string;
  headers?: Record<string, string>;
  maxBytes: number;
  /** How long the server may stay silent. A large file on a slow line is fine, so there is no overall deadline. */
  stallMs: number;
  /** Of the version that the caller already has. */
  held?: Validators;
  onProgress?: (bytes: number, fraction?: number) => void;
}

/** Keys travel in a URL's credentials and query, so only the rest may be shown. */
export const printableUrl = (url: URL): string => `${url.origin}${url.pathname}`;

/** Saves a URL to a file, following redirects. After a failure the file may hold a part of it. */
export async function download(url: URL, path: string, options: DownloadOptions): Promise<Downloaded> {
  let outcome: Downloaded = { modified: true };
  async function* body() {
    outcome = yield* chunksOf(url, options);
  }
  await writeFile(path, body());
  return outcome;
}

async function* chunksOf(url: URL, options: DownloadOptions): AsyncGenerator<Uint8Array, Downloaded> {
  const { userAgent, headers, maxBytes, stallMs, held, onProgress } = options;
  const shown = printableUrl(url);
  const tooLarge = () =>
    new WordedError(
      "INVALID_INPUT",
      `${shown} is larger than the limit of ${maxBytes / 2 ** 20} MB. Use a smaller file.`,
    );
  const request = new AbortController();
  const stall = setTimeout(() => request.abort(), stallMs);
  try {
    const isHeld = (address: string) => held?.resource === resourceOf(address);
    const headersFor = (address: string) => (held && isHeld(address) ? conditions(held) : {});
    const response = await get(url, { userAgent, headers, headersFor, signal: request.signal });
    if (response.status === 304 && isHeld(response.url)) return { modified: false, validators: held };
    if (!response.ok) throw refusal(shown, response.status);
    const length = announcedLength(response);
    if (length > maxBytes) throw tooLarge();

    let received = 0;
    stall.refresh();
    for await (const chunk of response.body ?? []) {
      stall.refresh();
      received += chunk.length;
      if (received > maxBytes) throw tooLarge();
      onProgress?.(received, length ? received / length : undefined);
      yield chunk;
    }
    return { modified: true, validators: validatorsOf(response) };
  } catch (error) {
    if (error instanceof PerronError) throw error;
    const reason = request.signal.aborted ? `nothing arrived for ${stallMs / 1000} s` : reasonOf(error);
    // Without its cause, which may quote the whole URL.
    throw new WordedError(
      "SERVICE_UNAVAILABLE",
      `Could not download ${shown}: ${reason}. Check the URL and try again.`,
    );
  } finally {
    clearTimeout(stall);
    request.abort();
  }
}

const resourceOf = (address: string): string => createHash("sha256").update(address).digest("hex").slice(0, 16);

function validatorsOf({ url, headers }: Response): Validators | undefined {
  const [etag, lastModified] = ["etag", "last-modified"].map((name) => headers.get(name) ?? undefined);
  return etag || lastModified ? { resource: resourceOf(url), etag, lastModified } : undefined;
}

const conditions = ({ etag, lastModified }: Validators): Record<string, string> => ({
  ...(etag && { "if-none-match": etag }),
  ...(lastModified && { "if-modified-since": lastModified }),
  // fetch would otherwise add "no-cache", which some servers take as a wish for the whole file.
  "cache-control": "max-age=0",
});

function refusal(shown: string, status: number): PerronError {
  const answered = `${shown} answered with HTTP ${status}.`;
  if (status === 429) return new WordedError("RATE_LIMIT_EXCEEDED", `${answered} Wait a while and try again.`);
  if (status >= 500) return new WordedError("SERVICE_UNAVAILABLE", `${answered} Try again later.`);
  if (status === 401 || status === 403) return new WordedError("INVALID_INPUT", `${answered} Check the URL's key.`);
  return new WordedError("NOT_FOUND", `${answered} Check the URL.`);
}
