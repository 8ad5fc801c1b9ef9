import type { Mode } from "../../model/mode.ts";
import { modeOfType } from "./modes.ts";
import type { Tables } from "./tables.ts";
import { addId, detached, parseCount, parseName } from "./values.ts";

export interface Route {
  shortName: string;
  longName: string;
  agencyId: string;
  operator: string;
  type: number;
  mode: Mode;
}

export interface RouteTable {
  list: Route[];
  numbers: Map<string, number>;
}

export async function readRoutes(tables: Tables, agencies: Map<string, string>): Promise<RouteTable> {
  const list: Route[] = [];
  const numbers = new Map<string, number>();
  const [soleAgency] = agencies.size === 1 ? agencies : [];
  await tables.read(
    "routes.txt",
    { required: ["route_id", "route_type"], optional: ["agency_id", "route_short_name", "route_long_name"] },
    (row) => {
      if (!row.route_id) return "no route_id";
      if (numbers.has(row.route_id)) return "duplicate route_id";
      const type = parseCount(row.route_type);
      if (type === undefined || type >= 2 ** 16) return "bad route_type";
      addId(numbers, row.route_id);
      list.push({
        shortName: parseName(row.route_short_name),
        longName: parseName(row.route_long_name),
        agencyId: detached(row.agency_id) || (soleAgency?.[0] ?? ""),
        operator: agencies.get(row.agency_id) ?? soleAgency?.[1] ?? "",
        type,
        mode: modeOfType(type),
      });
      return undefined;
    },
  );
  return { list, numbers };
}
