import { availableParallelism } from "node:os";
import { PerronError } from "../../model/errors.ts";
import { inSharedMemory } from "../../timetable/router/lists.ts";
import type { Network } from "../../timetable/router/network.ts";
import type { Router } from "../../timetable/router/router.ts";
import type { SearcherFor, Searching } from "../searcher.ts";
import type { Method, Search } from "./messages.ts";
import { type SearchLimits, searchQueue } from "./queue.ts";
import { SearchThread } from "./thread.ts";

/** Each thread has its own windows in memory, and beyond this many the main thread is what limits the rate. */
const MOST_THREADS_BY_DEFAULT = 4;
/** At a tenth of a second each, the last in the queue still makes its call's deadline. */
const QUEUE_PER_THREAD = 64;

/** One core is left to the main thread. */
const defaultThreads = () => Math.max(1, Math.min(MOST_THREADS_BY_DEFAULT, availableParallelism() - 1));

const stopping = () => new PerronError("SERVICE_UNAVAILABLE", { code: "stopping" });

/** Runs searches in worker threads, which start when they are needed. `program` is the bundled text of `main.ts`. */
export function searchPool(program: string, limits: Partial<SearchLimits> = {}) {
  const { threads = defaultThreads(), queue = threads * QUEUE_PER_THREAD } = limits;
  const turns = searchQueue({ threads, queue });
  const busy = new Set<SearchThread>();
  /** Those of the newest set of feeds. The last one used is the first to be used again, as its windows are warm. */
  let idle: SearchThread[] = [];
  let isClosed = false;

  /**
   * For each new set of feeds. A thread serves one set and ends with it: an idle thread collects no garbage, so
   * nothing else would make it let go of the old timetables.
   */
  function searchers(): SearcherFor {
    for (const thread of idle.splice(0)) void thread.end();
    const own: SearchThread[] = [];
    idle = own;

    async function run(network: Network, search: Search, searching: Searching): Promise<unknown> {
      if (isClosed) throw stopping();
      let thread = own.pop();
      while (!thread?.isAlive) thread = own.pop() ?? new SearchThread(program);
      busy.add(thread);
      try {
        return await thread.run(network, search, searching);
      } finally {
        busy.delete(thread);
        if (own === idle) own.push(thread);
        else void thread.end();
      }
    }

    return (joined) => {
      const network = { ...joined, timetables: joined.timetables.map(inSharedMemory) };
      const ask = <M extends Method>(search: Search<M>, searching: Searching) =>
        turns.inTurn(searching, (signal) => run(network, search, { ...searching, signal })) as Promise<
          ReturnType<Router[M]>
        >;
      return {
        bestJourneys: (request, count, searching) => ask({ method: "bestJourneys", args: [request, count] }, searching),
        mayConnect: (request, searching) => ask({ method: "mayConnect", args: [request] }, searching),
        reach: (request, searching) => ask({ method: "reach", args: [request] }, searching),
        earliestArrival: (request, searching) => ask({ method: "earliestArrival", args: [request] }, searching),
      };
    };
  }

  async function close(): Promise<void> {
    isClosed = true;
    await Promise.all([...idle.splice(0), ...busy].map((thread) => thread.end(stopping())));
  }

  return { searchers, load: turns.load, close };
}

export type SearchPool = ReturnType<typeof searchPool>;
