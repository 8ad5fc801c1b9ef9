import type * as z from "zod/v4";
import type { BookingService } from "../../../../booking/booking-service.ts";
import { snakeCase } from "../../../../lib/text.ts";
import { present } from "../../../../model/notice.ts";
import type { UserContext } from "../../../../ports/context.ts";
import type { Reply } from "../../../../ports/reply.ts";
import { worded } from "../../../notices/say.ts";
import type { ToolReply } from "../../../server/presentation.ts";
import type { Declaration, Tool } from "../../../server/tool.ts";
import { shapeProvenance } from "../../../shapes/provenance.ts";
import { id } from "../../../tools/shared-arguments.ts";
import { jsonReply, translate } from "../../translation.ts";
import { failed } from "../tool.ts";
import { SBB_VOCABULARY } from "../vocabulary.ts";

type Shapes = typeof import("./shapes.ts");

interface Answer extends Pick<ToolReply, "attachments"> {
  fields: object;
  /** Absent where no use case answered. */
  about?: Pick<Reply, "notes" | "credits"> & { test?: boolean };
}

interface Definition<Input extends z.ZodObject> extends Declaration<Input> {
  output: z.ZodObject;
  /** `shapes` loads on first use, since showing a time needs the zone library and `tools/list` does not. */
  answer(
    args: z.output<Input>,
    parts: { bookingService: BookingService; context: UserContext; shapes: Shapes },
  ): Promise<Answer>;
}

export const bookingId = id("From createBooking");

export function ticketingTool<Input extends z.ZodObject>({ answer, ...declaration }: Definition<Input>): Tool {
  return translate({
    ...declaration,
    aliases: [`mobility__${snakeCase(declaration.name)}`],
    vocabulary: SBB_VOCABULARY,
    spellings: { journey_id: "tripId", class: "travelClass" },
    failed,
    async run(args, useCases, { demo, names, ...context }) {
      const [bookingService, shapes] = await Promise.all([useCases.bookingService(), import("./shapes.ts")]);
      const { fields, about, attachments } = await answer(args, { bookingService, context, shapes });
      const notes = present([...(about?.notes ?? []), about?.test && { code: "test_selling" }]);
      const provenance = shapeProvenance({ notes, credits: about?.credits ?? [] }, demo);
      return { ...jsonReply(worded({ ...fields, ...provenance }, names)), attachments };
    },
  });
}
