import type { Tool } from "../server/tool.ts";

export type ViewName = "board" | "journeys" | "check" | "offers";

/** A page that a host of MCP Apps shows beside a tool's reply. */
export interface AppView {
  name: ViewName;
  uri: string;
  tool: string;
}

const view = (name: ViewName, tool: string): AppView => ({ name, uri: `ui://perron/${name}.html`, tool });

export const VIEWS = [
  view("board", "get_departures"),
  view("journeys", "plan_journey"),
  view("check", "check_journey"),
  view("offers", "get_offers"),
];

/** Names the tool's view in its listing, if it has one. */
export function withView(tool: Tool): Tool {
  const resourceUri = VIEWS.find((view) => view.tool === tool.name)?.uri;
  if (!resourceUri) return tool;
  // Early hosts know only the flat key.
  const _meta = { ...tool.listing._meta, ui: { resourceUri }, "ui/resourceUri": resourceUri };
  return { ...tool, listing: { ...tool.listing, _meta } };
}
