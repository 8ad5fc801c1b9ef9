import { ridesOf } from "../../model/journey.ts";
import { actual } from "../../model/trip.ts";
import { follow } from "../check/follow.ts";
import type { Ports } from "../ports.ts";
import { journeyFacts } from "./facts.ts";
import type { Locate, Subject } from "./poller.ts";

export function locateJourney(id: string, ports: Ports): Locate {
  const subject: Subject = {
    key: `journey ${id.toLowerCase()}`,
    async look(context) {
      const status = await follow(id, ports, context);
      const arrivals = ridesOf(status.journey).map(({ to }) => to.arrival);
      return {
        facts: journeyFacts(status),
        // By the clock and not the verdict, since a journey that was missed or cancelled never arrives.
        over: arrivals.every((arrival) => actual(arrival) <= status.now),
        expectedEnd: arrivals.at(-1)?.expected,
      };
    },
  };
  return async () => subject;
}
