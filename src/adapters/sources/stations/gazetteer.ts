import { MAX_NAME_LENGTH } from "../../../model/names.ts";
import type { Gazetteer } from "../../../ports/source.ts";

const CODE = /^([A-Z]{5}|\d{7})$/;
const ID = /^station:(\d+)$/;

const loadTable = () => import("./table.ts");

/** The table that is built into the command. It loads with the first text that could be in it. */
export function stationTable(): Gazetteer {
  return {
    credit: {
      name: "stations",
      attribution: "Trainline (github.com/trainline-eu/stations), Open Database License (ODbL)",
    },
    async byCode(text) {
      const code = text.trim().toUpperCase();
      return CODE.test(code) ? (await loadTable()).withCode(code) : undefined;
    },
    byName: async (text) => (text.length > MAX_NAME_LENGTH ? [] : (await loadTable()).withName(text)),
    startingWith: async (text, limit) =>
      text.length > MAX_NAME_LENGTH ? [] : (await loadTable()).withNameStarting(text, limit),
    async byId(id) {
      const own = ID.exec(id)?.[1];
      return own === undefined ? undefined : (await loadTable()).withId(own);
    },
  };
}
