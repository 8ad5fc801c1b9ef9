import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { announcedLength, get, reasonOf } from "../../adapters/http/get.ts";
import { PerronError } from "../../model/errors.ts";
import type { LiveChannel } from "../catalogue.ts";
import type { LiveOrigin } from "./feed-list.ts";
import { isUrl } from "./origin.ts";

export const MAX_MESSAGE_BYTES = 64 * 2 ** 20;

/** Its failures end up in a traveller's note, so each is a clause with no key, path or URL, and has no cause. */
export function liveChannel(live: LiveOrigin, userAgent: string): LiveChannel {
  const remote = isUrl(live.origin);
  return {
    async read(signal) {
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
  const response = await get(new URL(origin), { userAgent, headers, signal });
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

const failure = (clause: string) => new PerronError("SERVICE_UNAVAILABLE", clause);
const tooLarge = () => failure(`it is larger than ${MAX_MESSAGE_BYTES / 2 ** 20} MB`);
