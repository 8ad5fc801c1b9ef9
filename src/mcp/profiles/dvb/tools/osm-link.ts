import * as z from "zod/v4";
import { PerronError } from "../../../../model/errors.ts";
import type { Position } from "../../../../model/place.ts";
import { jsonReply, translate } from "../../translation.ts";
import { Link } from "../schemas.ts";
import { failed, SELF_CONTAINED } from "../tool.ts";

const coordinate = (description: string) => z.number().min(-180).max(10_000_000).describe(description);

export const osmLink = translate({
  name: "osm_link",
  kind: "travel",
  title: "Map link for a position",
  description: "An OpenStreetMap link with a marker, from a point's two `coords` or from degrees.",
  annotations: SELF_CONTAINED,
  input: z.object({
    latitude: coordinate("Northing in EPSG:31468, such as 5657516, or degrees"),
    longitude: coordinate("Easting in EPSG:31468, such as 4621644, or degrees"),
  }),
  output: Link,
  failed,
  async run({ latitude, longitude }) {
    const { mapUrl } = await import("../../../shapes/place.ts");
    return jsonReply({ link: mapUrl(await positionOf(latitude, longitude)) });
  },
});

/** Metres of the grid run to millions, so they cannot be taken for degrees. */
async function positionOf(north: number, east: number): Promise<Position> {
  if (Math.abs(north) <= 90 && Math.abs(east) <= 180) return { lat: north, lon: east };
  const { fromGrid, isInZone } = await import("../../../../model/gauss-krueger.ts");
  const position = isInZone({ north, east }) && fromGrid({ north, east });
  if (position) return position;
  throw new PerronError(
    "INVALID_INPUT",
    `${north}, ${east} is neither a position in degrees nor one in EPSG:31468. ` +
      "Give both in one unit, the northern first: 51.04 and 13.73, or 5657516 and 4621644.",
  );
}
