import { createReadStream, existsSync } from "node:fs";
import { stat } from "node:fs/promises";
import { announcedLength, get, reasonOf } from "../../adapters/http/get.ts";
import { PerronError } from "../../model/errors.ts";
import { WordedError } from "../../model/worded-error.ts";
import type { FeedSummary, LiveOptions } from "../../ports/feed-admin.ts";
import type { LiveChannel } from "../catalogue.ts";
import type { LiveOrigin } from "./feed-list.ts";
import { clientNameFor } from "./known-feeds.ts";
import { isUrl, printableOrigin, resolveOrigin } from "./origin.ts";

export const MAX_MESSAGE_BYTES = 64 * 2 ** 20;

const HEADER = /^(?<name>[\w!#$%&'*+.^`|~-]+)\s*:\s*(?<value>[!-~][ -~]*)$/;

/** Its failures end up in a traveller's note, so each is a clause with no key, path or URL, and has no cause. */
export function liveChannel(live: LiveOrigin, userAgent: string, closing?: AbortSignal): LiveChannel {
  const remote = isUrl(live.origin);
  return {
    async read(limit) {
      const signal = closing ? AbortSignal.any([limit, closing]) : limit;
      try {
        return await (remote ? fromUrl(live, userAgent, signal) : fromFile(live.origin, signal));
      } catch (error) {
        if (error instanceof PerronError) throw error;
        if (signal.aborted) throw failure("it did not answer in time");
        if (remote) throw failure(reasonOf(error));
        const missing = (error as NodeJS.ErrnoException).code === "ENOENT";
        throw failure(missing ? "its file is missing" : "its file could not be read");
      }
    },
  };
}

async function fromUrl({ origin, headers }: LiveOrigin, userAgent: string, signal: AbortSignal): Promise<Uint8Array> {
  const url = new URL(origin);
  const response = await get(url, { userAgent, headers: { ...clientNameFor(url), ...headers }, signal });
  if (response.ok && announcedLength(response) <= MAX_MESSAGE_BYTES) return gathered(response.body ?? []);
  await response.body?.cancel();
  throw response.ok ? tooLarge() : failure(`it answered with HTTP ${response.status}`);
}

async function fromFile(path: string, signal: AbortSignal): Promise<Uint8Array> {
  const status = await stat(path);
  // Opening a pipe would wait for a writer, whatever the signal says.
  if (!status.isFile()) throw failure("it is not a file");
  if (status.size > MAX_MESSAGE_BYTES) throw tooLarge();
  return gathered(createReadStream(path, { signal, highWaterMark: 2 ** 20 }));
}

async function gathered(body: AsyncIterable<Uint8Array> | Uint8Array[]): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let received = 0;
  for await (const chunk of body) {
    received += chunk.length;
    if (received > MAX_MESSAGE_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

const failure = (clause: string) => new WordedError("SERVICE_UNAVAILABLE", clause);
const tooLarge = () => failure(`it is larger than ${MAX_MESSAGE_BYTES / 2 ** 20} MB`);

/**
 * Where a feed's live data comes from once these options apply. What they do not mention stays as it was `before`:
 * the origins, and the headers of a server that already had some.
 */
export function liveOrigins({ realtime = [], realtimeHeaders = [] }: LiveOptions, before: LiveOrigin[]): LiveOrigin[] {
  if (realtime.some((typed) => !typed.trim())) {
    throw new WordedError("INVALID_INPUT", "--realtime is empty. Give the file or URL of a GTFS-Realtime feed.");
  }
  const origins = realtime.length > 0 ? realtime.map(resolveOrigin) : before.map(({ origin }) => origin);
  const given = realtimeHeaders.length > 0 ? Object.fromEntries(realtimeHeaders.map(parseHeader)) : undefined;
  if (given && !origins.some(isUrl)) {
    throw new WordedError("INVALID_INPUT", "--realtime-header has no URL to go to. Give one with --realtime.");
  }
  return [...new Set(origins)].map((origin) => {
    if (!isUrl(origin)) return { origin };
    return { origin, headers: given ?? before.find((other) => sameServer(other.origin, origin))?.headers };
  });
}

export const liveSummary = ({ origin, headers = {} }: LiveOrigin): FeedSummary["realtime"][number] => ({
  // A URL typed without its scheme is taken for a file, key and all.
  origin: printableOrigin(isUrl(origin) ? origin : origin.replace(/\?.*|[^/\\]*:[^/\\]*@/g, "")),
  headers: Object.keys(headers).length,
  missing: !isUrl(origin) && !existsSync(origin),
});

function parseHeader(typed: string): [string, string] {
  const { name, value } = HEADER.exec(typed.trim())?.groups ?? {};
  if (name && value) return [name.toLowerCase(), value];
  // Without what was typed, which is likely a key.
  throw new WordedError(
    "INVALID_INPUT",
    'A --realtime-header is not of the form "Name: value". Write it in quotes, on one line of plain ASCII.',
  );
}

const sameServer = (other: string, url: string): boolean =>
  isUrl(other) && new URL(other).origin === new URL(url).origin;
