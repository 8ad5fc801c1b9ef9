import { Worker } from "node:worker_threads";
import type { Network } from "../../timetable/router/network.ts";
import type { Searching } from "../searcher.ts";
import type { Outcome, Search, Task, ThreadData } from "./messages.ts";

/** One worker thread, which runs one search at a time and keeps the process alive only meanwhile. */
export class SearchThread {
  readonly #worker: Worker;
  readonly #stop = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  readonly #sent = new Map<Network, { router: number; overlays: Searching["overlays"] }>();
  #running: { resolve(outcome: Outcome): void; reject(error: unknown): void } | undefined;
  #isAlive = true;

  /** `program` is the bundled text of `main.ts`. */
  constructor(program: string) {
    const workerData: ThreadData = { stop: this.#stop };
    // What the process was told to preload is not meant for its threads.
    this.#worker = new Worker(program, { eval: true, workerData, execArgv: [] })
      .on("message", (outcome: Outcome) => this.#running?.resolve(outcome))
      .on("error", (error) => this.#died(error))
      .on("exit", (code) => this.#died(new Error(`A search thread ended with code ${code}`)));
  }

  get isAlive(): boolean {
    return this.#isAlive;
  }

  /** Settles when the thread is free again, which after an abort is at the search's next checkpoint. */
  async run(network: Network, search: Search, { overlays, signal }: Searching): Promise<unknown> {
    const stop = () => Atomics.store(this.#stop, 0, 1);
    Atomics.store(this.#stop, 0, 0);
    signal.addEventListener("abort", stop);
    this.#worker.ref();
    try {
      const { found } = await new Promise<Outcome>((resolve, reject) => {
        this.#running = { resolve, reject };
        this.#send(network, search, overlays);
      });
      signal.throwIfAborted();
      return found;
    } finally {
      this.#running = undefined;
      signal.removeEventListener("abort", stop);
      if (this.#isAlive) this.#worker.unref();
    }
  }

  /** A search that is running fails with `reason`. */
  async end(reason?: Error): Promise<void> {
    this.#died(reason);
    await this.#worker.terminate();
  }

  #send(network: Network, search: Search, overlays: Searching["overlays"]): void {
    const sent = this.#sent.get(network);
    const router = sent?.router ?? this.#sent.size;
    const changed = [...network.timetables.keys()].filter((feed) => overlays[feed] !== sent?.overlays[feed]);
    this.#worker.postMessage({
      ...search,
      router,
      network: sent ? undefined : network,
      changedOverlays: changed.map((feed) => [feed, overlays[feed]]),
    } satisfies Task);
    this.#sent.set(network, { router, overlays });
  }

  #died(error: unknown): void {
    this.#isAlive = false;
    this.#sent.clear();
    this.#running?.reject(error);
  }
}
