import * as z from "zod/v4";
import type { PlanReply } from "../../../travel/plan/question.ts";
import { JOURNEY_ORDERS } from "../../../travel/plan/question.ts";
import { defineTool, READ_ONLY } from "../../server/tool.ts";
import { Journey, Paging, Place } from "../../shapes/schemas.ts";
import { cursor, detail, flag, language, modes, passes, place, text, time, whole } from "../shared-arguments.ts";

export const planJourney = defineTool({
  name: "plan_journey",
  title: "Plan a journey",
  description:
    "Public transport from one place to another: the best journeys by departure, arrival and changes, " +
    "with lines, times and platforms. A missing from or to comes from set_context, or the user is asked.",
  annotations: READ_ONLY,
  input: z.object({
    from: place,
    to: place,
    time,
    arrive_by: text("Latest arrival, instead of time. 3:00 finds the last of the day", 100),
    via: text("A place to go through"),
    stay_minutes: whole(0, 720, "Least time to spend at via"),
    modes,
    max_transfers: whole(0, 8, "Default 5"),
    min_transfer_minutes: whole(0, 180, "Least time for each change"),
    wheelchair: flag("Avoid what is known to be inaccessible"),
    bike: flag("Avoid what is known to take no bikes"),
    passes,
    sort: z.enum(JOURNEY_ORDERS).optional(),
    detail: detail("full adds intermediate stops"),
    limit: whole(1, 20, "Default 3"),
    cursor,
    language,
  }),
  output: z.object({
    from: Place,
    to: Place,
    via: Place.optional(),
    stay_minutes: z.number().optional(),
    time: z.string().optional(),
    arrive_by: z.string().optional(),
    journeys: z.array(Journey),
    ...Paging.shape,
  }),
  run: (args, travel, context) =>
    travel.plan(
      {
        from: args.from,
        to: args.to,
        time: args.time,
        arriveBy: args.arrive_by,
        via: args.via,
        stayMinutes: args.stay_minutes,
        modes: args.modes,
        maxTransfers: args.max_transfers,
        minTransferMinutes: args.min_transfer_minutes,
        wheelchair: args.wheelchair,
        bike: args.bike,
        passes: args.passes,
        sort: args.sort,
        limit: args.limit,
        cursor: args.cursor,
      },
      context,
    ),
  shorter: (plan: PlanReply, limit) => plan.shorter?.(limit),
  presenter: async () => (await import("./reply.ts")).presentPlan,
});
