import type { Place, Position } from "../../../model/place.ts";
import { SOURCE } from "./api.ts";
import type { Grid } from "./area.ts";

export const HOME_TOWN = "Dresden";

const PREFIX = `${SOURCE}:`;

/** The service's own id, or undefined for another source's. */
export const ownId = (id: string): string | undefined => (id.startsWith(PREFIX) ? id.slice(PREFIX.length) : undefined);

interface Named {
  id: string;
  name: string;
  town?: string;
  position?: Position;
}

/** Dresden's stops go by their bare names, as on its signs. Elsewhere that would be just "Bahnhof", so the town leads. */
export function stopOf({ id, name, town, position }: Named, grid: Grid): Place {
  const place = { id: PREFIX + id, kind: "stop", zone: grid.zoneOf(position), position } as const;
  // The stops of a trip have their town in the name.
  if (!town && name.startsWith(`${HOME_TOWN} `)) {
    return { ...place, name: name.slice(HOME_TOWN.length + 1), region: HOME_TOWN };
  }
  const needsTown = town && town !== HOME_TOWN && !name.startsWith(`${town} `);
  return { ...place, name: needsTown ? `${town} ${name}` : name, region: town };
}

export const nameWithTown = ({ name, region }: Place): string =>
  region && !name.includes(region) ? `${region} ${name}` : name;
