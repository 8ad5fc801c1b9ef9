import { CO2_FACTORS, CO2_SOURCE } from "../../../model/co2.ts";
import { isoDate, isoTime, localDay } from "../../../model/time.ts";
import { noSuchResource, type ReaderParts, type ResourceFamily, type ResourceReader } from "../../resources/family.ts";
import { shapeSourceStatus } from "../../shapes/provenance.ts";

const ZONE = "Europe/Zurich";

export function journeyReader(parts: ReaderParts, family: ResourceFamily): ResourceReader {
  const { dispatcher, travel, clock, version } = parts;
  const demo = parts.demo || undefined;
  const sources = async () => (await travel.status()).map(shapeSourceStatus);
  return {
    async read(uri) {
      switch (uri.toLowerCase()) {
        case "about://service": {
          const tools = dispatcher.listing.map(({ name }) => name);
          return { demo, name: "Perron", version, tools, sources: await sources() };
        }
        case "calendar://current": {
          const now = clock();
          const timetables = (await sources()).map(({ name, coverage, problem }) => ({ name, coverage, problem }));
          return { demo, date: isoDate(localDay(now, ZONE)), now: isoTime(now, ZONE), timeZone: ZONE, timetables };
        }
        case "co2://factors":
          return { source: CO2_SOURCE, ...CO2_FACTORS };
        default:
          throw noSuchResource(uri, [family]);
      }
    },
  };
}
