import { PerronError } from "../../model/errors.ts";
import { isoTime } from "../../model/time.ts";
import { enveloped } from "../server/envelope.ts";
import { presentContext } from "../tools/set-context/reply.ts";
import { readAddress } from "./address.ts";
import type { ReaderParts, ResourceReader } from "./reader.ts";
import { shapeSourceStatus } from "./status.ts";

/** Reads the `perron://` resources. */
export const ownReader = ({ dispatcher, travel, watch, clock, version, demo }: ReaderParts): ResourceReader => ({
  async read(uri, context) {
    const address = readAddress(uri);
    switch (address.kind) {
      case "departures":
        return dispatcher.read("get_departures", { stop: address.stop }, context);
      case "journey":
        return dispatcher.read("check_journey", { journey_id: address.id }, context);
      case "context": {
        const reply = await travel.savedContext(context);
        return enveloped(presentContext(reply), reply, demo).structured;
      }
      case "status": {
        const sources = (await travel.status()).map(shapeSourceStatus);
        return { demo: demo || undefined, version, now: isoTime(clock(), "UTC"), sources };
      }
    }
  },

  async subscribe(uri, subscriber) {
    const address = readAddress(uri);
    if (address.kind === "departures") return watch.board(address.stop, subscriber);
    if (address.kind === "journey") return watch.journey(address.id, subscriber);
    throw new PerronError(
      "INVALID_INPUT",
      "Only departures and journeys have subscriptions. Read this one again instead.",
    );
  },
});
