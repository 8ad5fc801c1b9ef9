import * as z from "zod/v4";
import { fileTypeOf } from "../../../../booking/orders/documents.ts";
import { READ_ONLY } from "../../../server/tool.ts";
import { flag, text } from "../../../tools/shared-arguments.ts";
import { bookingId } from "./arguments.ts";
import { Booking } from "./schemas.ts";
import { ticketingTool } from "./tool.ts";

const File = z.object({
  ticketId: z.string(),
  uri: z.string(),
  mimeType: z.string(),
  size: z.int(),
  base64: z.string().optional(),
});

export const getTicketPdf = (direct: boolean) =>
  ticketingTool({
    name: "getTicketPdf",
    kind: "bookings",
    title: "Get the tickets",
    description: direct
      ? "Attaches a COMMITTED booking's tickets as PDF files. For a booking paid by card it gives bookingUrl instead."
      : "Gives bookingUrl, the page where the buyer downloads their tickets.",
    annotations: READ_ONLY,
    input: z.object({
      bookingId,
      ticketId: text("Only this one: T1. Default all", 20),
      inline: flag("For programs: puts each file into the reply as base64 instead"),
    }),
    output: Booking.extend({
      files: z.array(File).optional().describe("Each is attached as a resource, unless inline"),
    }),
    async answer({ bookingId, ticketId, inline }, { bookingService, context, shapes }) {
      const reply = await bookingService.ticketFiles({ reference: bookingId, ticketId }, context);
      if (!reply.files) return { fields: shapes.onThePage(reply, "downloads the tickets at bookingUrl"), about: reply };

      const files = reply.files.map((file, index) => {
        const { mediaType: mimeType, extension } = fileTypeOf(file);
        const uri = `sbb://swiss-mobility/bookings/${reply.reference}/${index + 1}/${file.ticketId}.${extension}`;
        return { ticketId: file.ticketId, resource: { uri, mimeType, blob: file.base64 } };
      });
      const listed = files.map(({ ticketId, resource: { blob, ...file } }) => ({
        ticketId,
        ...file,
        size: Buffer.byteLength(blob, "base64"),
        base64: inline ? blob : undefined,
      }));
      return {
        fields: { ...shapes.booking(reply), nextStep: "Hand the files to the user.", files: listed },
        attachments: inline ? undefined : files.map(({ resource }) => ({ type: "resource", resource })),
        about: reply,
      };
    },
  });
