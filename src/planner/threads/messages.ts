import type { Network } from "../../timetable/router/network.ts";
import type { Overlay } from "../../timetable/router/overlay.ts";
import type { Router } from "../../timetable/router/router.ts";
import type { Searcher } from "../searcher.ts";

export type Method = keyof Searcher;

export interface Search<M extends Method = Method> {
  method: M;
  args: Parameters<Router[M]>;
}

/** What a thread is sent for one search. Its router keeps windows, so it gets only what it does not have yet. */
export interface Task extends Search {
  /** Numbers the networks of one thread. */
  router: number;
  network?: Network;
  changedOverlays: [feed: number, overlay: Overlay | undefined][];
}

/** `found` is absent if the search was stopped. */
export interface Outcome {
  found?: unknown;
}

export interface ThreadData {
  /** One shared number, which is not 0 once the running search is no longer wanted. A busy thread reads no messages. */
  stop: Int32Array;
}
