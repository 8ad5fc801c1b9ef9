import { JSON_TYPE } from "../../resources/catalogue.ts";
import type { ResourceFamily } from "../../resources/reader.ts";

const BOARDS = { departures: "dvb://departures/{stop_id}", "station-departures": "dvb://station/{id}/departures" };

export const DVB_RESOURCES: ResourceFamily = {
  fixed: [
    {
      uri: "dvb://user/context",
      name: "user-context",
      title: "User context",
      description: "The user's origin, location and destination, as far as they are set.",
      mimeType: JSON_TYPE,
    },
  ],
  templates: Object.entries(BOARDS).map(([name, uriTemplate]) => ({
    uriTemplate,
    name,
    title: "Departures",
    description:
      "The next ten departures from a stop, given by id or name. " +
      "Subscribe to hear of delays, cancellations, platform changes and route changes.",
    mimeType: JSON_TYPE,
  })),
  placeTemplates: Object.values(BOARDS),
  listsMore: true,
  olderNotFoundCode: true,
  schemes: ["dvb"],
  open: async (parts) => (await import("./reader.ts")).dvbReader(parts, DVB_RESOURCES),
};
