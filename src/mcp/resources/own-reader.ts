import { isoTime } from "../../model/time.ts";
import { WordedError } from "../../model/worded-error.ts";
import { enveloped } from "../server/envelope.ts";
import { shapeSourceStatus } from "../shapes/provenance.ts";
import { presentContext } from "../tools/set-context/reply.ts";
import {
  decoded,
  MAX_URI_LENGTH,
  noSuchResource,
  type ReaderParts,
  type ResourceFamily,
  type ResourceReader,
} from "./family.ts";

/** What a resource's URI names. */
type Address = { kind: "context" | "status" } | { kind: "departures"; stop: string } | { kind: "journey"; id: string };

const URI = /^perron:\/\/(\w+)(?:\/(.*?))?\/?$/is;

/** Reads the `perron://` resources. */
export const ownReader = (
  { dispatcher, travel, watch, clock, version, demo }: ReaderParts,
  family: ResourceFamily,
): ResourceReader => ({
  async read(uri, context) {
    const address = readAddress(uri, family);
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
    const address = readAddress(uri, family);
    if (address.kind === "departures") return watch.board(address.stop, subscriber);
    if (address.kind === "journey") return watch.journey(address.id, subscriber);
    throw new WordedError(
      "INVALID_INPUT",
      "Only departures and journeys have subscriptions. Read this one again instead.",
    );
  },
});

function readAddress(uri: string, family: ResourceFamily): Address {
  const [, host = "", path] = (uri.length <= MAX_URI_LENGTH && URI.exec(uri)) || [];
  const kind = host.toLowerCase();
  if (!path && (kind === "context" || kind === "status")) return { kind };
  if (path && kind === "departures") return { kind, stop: decoded(path) };
  if (path && kind === "journey") return { kind, id: decoded(path) };
  throw noSuchResource(uri, [family]);
}
