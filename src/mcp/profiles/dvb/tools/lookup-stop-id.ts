import * as z from "zod/v4";
import { findStop } from "../find-stop.ts";
import { StopId } from "../schemas.ts";
import { recordTool, words } from "../tool.ts";

/** The original server renamed it, and clients know it by either name. */
export const lookupStopId = (name: string) =>
  recordTool({
    name,
    title: "Look up a stop's id",
    description: "The id of the stop that a name means. To see several, call find_stations.",
    input: z.object({ rough_stop_name: words("The stop's name") }),
    output: StopId,
    run: ({ rough_stop_name }, travel, context) =>
      findStop({ words: rough_stop_name, withLines: false }, travel, context),
    presenter: async () => (await import("../replies/points.ts")).presentStopId,
  });
