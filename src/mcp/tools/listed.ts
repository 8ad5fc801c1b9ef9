import type { Tool } from "../server/tool.ts";
import { withView } from "../views/catalogue.ts";
import { BOOKING_TOOLS, TOOLS } from "./index.ts";

/* The build runs this file and puts its exports in its place, so that a start builds no schema. They must be JSON. */

export type Listed = Pick<Tool, "name" | "kind" | "listing">;

const listed = (tools: readonly Tool[]): Listed[] =>
  tools.map(withView).map(({ name, kind, listing }) => ({ name, kind, listing }));

export const LISTED_TOOLS = listed(TOOLS);
export const LISTED_BOOKING_TOOLS = listed(BOOKING_TOOLS);
