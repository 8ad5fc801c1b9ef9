/**
 * Derived when the command is built: see scripts/station-table.js. Each part is compressed with Brotli and in base 64.
 * It is lines of fields with tabs between them, and begins and ends with a line break.
 */
declare module "virtual:station-table" {
  const parts: {
    /** `key, umlauts, id`, sorted by key and then best first. */
    names: string;
    /** The places with a name above, and their stations: `id, name, lat, lon, area, uic, |code|code|, city's stations`. */
    major: string;
    /** Likewise, those that only a code leads to. */
    minor: string;
    /** `zone, country`, numbered from 1. */
    areas: string;
  };
  export default parts;
}
