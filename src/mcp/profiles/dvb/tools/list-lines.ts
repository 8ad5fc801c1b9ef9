import * as z from "zod/v4";
import { findStop } from "../find-stop.ts";
import { Lines } from "../schemas.ts";
import { recordTool, words } from "../tool.ts";

export const listLines = recordTool({
  name: "list_lines",
  title: "Lines at a stop",
  description: "The lines that call at a stop, with their directions where known.",
  input: z.object({ point_id: words("A stop's id from find_stations, or its name") }),
  output: Lines,
  run: ({ point_id }, travel, context) => findStop({ words: point_id, withLines: true }, travel, context),
  presenter: async () => (await import("../replies/lines.ts")).presentLines,
});
