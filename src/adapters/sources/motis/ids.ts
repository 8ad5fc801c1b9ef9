export const SOURCE = "motis";

const PREFIX = `${SOURCE}:`;

export const placeId = (stopId: string): string => PREFIX + stopId;

/** MOTIS's own id for a place, or undefined if the place is not one of its stops. */
export const stopIdOf = (id: string): string | undefined =>
  (id.startsWith(PREFIX) && id.slice(PREFIX.length)) || undefined;
