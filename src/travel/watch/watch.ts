import type { Log } from "../../ports/log.ts";
import type { Ports } from "../ports.ts";
import { locateBoard } from "./board.ts";
import { locateJourney } from "./journey.ts";
import { createPoller, type Subscriber } from "./poller.ts";

/** Tells subscribers of changes that matter. Each call settles once there is a first state to compare with. */
export interface Watch {
  /** `stop` is in the traveller's own words. */
  board(stop: string, subscriber: Subscriber): Promise<void>;
  journey(id: string, subscriber: Subscriber): Promise<void>;
}

export function createWatch(ports: Ports, log: Log): Watch {
  const subscribe = createPoller(ports.clock, log);
  return {
    board: (stop, subscriber) => subscribe(locateBoard(stop, subscriber.user, ports), subscriber),
    journey: (id, subscriber) => subscribe(locateJourney(id, ports), subscriber),
  };
}
