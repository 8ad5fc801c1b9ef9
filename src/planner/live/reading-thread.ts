import { once } from "node:events";
import { setImmediate } from "node:timers/promises";
import { deserialize, serialize } from "node:v8";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { lookupFor } from "../../formats/gtfs-realtime/lookup.ts";
import { latestRuns } from "../../formats/gtfs-realtime/trip-updates.ts";
import { lazy } from "../../lib/lazy.ts";
import type { Instant } from "../../model/time.ts";
import type { Feed } from "../../timetable/feed.ts";
import { overlayOf } from "../../timetable/live-run.ts";
import { type Reading, type ReadOutcome, readMessage } from "./reading.ts";

// This module is also the thread's program, so it must be imported with `import()` alone, as compile-thread.ts explains.

/** A few milliseconds of work for the thread that receives them. */
const RUNS_PER_PARCEL = 500;

interface Task {
  bytes: Uint8Array;
  /** Made of views on shared memory, so not copied. */
  feeds: Feed[];
  now: Instant;
}

/** The runs come apart from the reading: received as one message, they would hold up the main thread after all. */
interface Result {
  outcome: ReadOutcome;
  /** By edition. */
  parcels: Uint8Array[][];
}

/** In a thread of its own, which takes the decoding's time and memory with it. */
export async function readInThread(task: Task): Promise<ReadOutcome> {
  const worker = new Worker(new URL(import.meta.url), { workerData: { liveMessage: task }, execArgv: [] });
  const result = await once(worker, "message").then(([sent]): Result => sent, unlessOutOfMemory);
  for (const [edition, { runs }] of (result.outcome.readings ?? []).entries()) {
    for (const parcel of result.parcels[edition]!) {
      runs.push(...deserialize(parcel));
      await setImmediate();
    }
  }
  return result.outcome;
}

function unlessOutOfMemory(error: NodeJS.ErrnoException): Result {
  if (error.code !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
  return { outcome: { fault: "it is too large for this server's memory" }, parcels: [] };
}

/** Takes the runs out of a reading, and leaves their overlay. */
function packRuns(reading: Reading): Buffer[] {
  const runs = latestRuns(reading.runs.splice(0));
  reading.overlay = overlayOf(runs);
  const parcels: Buffer[] = [];
  while (runs.length > 0) parcels.push(serialize(runs.splice(0, RUNS_PER_PARCEL)));
  return parcels;
}

if (workerData?.liveMessage) {
  const { bytes, feeds, now }: Task = workerData.liveMessage;
  // Text is read much faster from a Buffer.
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const editions = feeds.map((feed) => ({ feed, lookup: lazy(() => lookupFor(feed)) }));
  const outcome = readMessage(buffer, editions, now);
  const parcels = (outcome.readings ?? []).map(packRuns);
  const moved = parcels.flat().map((parcel) => parcel.buffer as ArrayBuffer);
  parentPort!.postMessage({ outcome, parcels } satisfies Result, moved);
}
