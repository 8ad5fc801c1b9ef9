import * as z from "zod/v4";
import { fileTypeOf } from "../../../../booking/orders/documents.ts";
import { READ_ONLY, type Tool } from "../../../server/tool.ts";
import { flag, id, text } from "../../../tools/shared-arguments.ts";
import { MOST_PASSENGERS, passengerId } from "./offers.ts";
import { Booking, Ticket } from "./schemas.ts";
import { bookingId, ticketingTool } from "./tool.ts";

const passengers = z
  .array(
    z.object({
      id: passengerId.describe("As in getTripPricing"),
      firstname: z.string().max(100),
      lastname: z.string().max(100),
      dateOfBirth: text("1980-05-20. See the offer's requiredFields", 100),
      email: text("The tickets are mailed to the first one given", 100),
      phone: text("With + and the country code", 100),
      countryOfResidence: text("Two letters: CH", 100),
    }),
  )
  .max(MOST_PASSENGERS);

const inAdditionTo = z
  .array(z.string().max(100))
  .max(20)
  .optional()
  .describe("Ids of bookings that have a passenger on this train already, if the user wants another");

const DECLINED = { status: "DECLINED", nextStep: "The user did not agree, and nothing was booked.", tickets: [] };

const DIRECTLY =
  "Books an offer for named passengers and bills it to the operator's contract. First show the user the whole cost " +
  "and the refund terms, and get their explicit consent. Repeating the call with the same offerId books nothing more. " +
  "Only COMMITTED means booked. Never ask for card details.";

const BY_LINK =
  "Gives checkoutUrl, a page where the traveller enters the names and pays for the offer that they chose. " +
  "Books and charges nothing. Never ask for names or card details yourself. Next: getBookingDetails.";

export function createBooking(direct: boolean): Tool {
  const input = z.object({
    offerId: id("From getTripPricing or getOfferDetails"),
    passengers: direct ? passengers : passengers.optional().describe("Ignored: do not send"),
    committed: flag(
      direct ? "Default true. False only holds it, until expiresAt: repeat the call with true to book it" : "Ignored",
    ),
    inAdditionTo,
  });
  const tool = ticketingTool({
    name: "createBooking",
    kind: "checkouts",
    title: "Book an offer",
    description: direct ? DIRECTLY : BY_LINK,
    annotations: { readOnlyHint: false, destructiveHint: direct, idempotentHint: true, openWorldHint: true },
    input: direct ? input : (input.omit({ inAdditionTo: true }) as typeof input),
    // A refusal leaves no booking to tell of.
    output: Booking.partial()
      .required({ status: true, nextStep: true })
      .extend({ tickets: z.array(Ticket) }),
    async answer(
      { offerId, passengers = [], committed = true, inAdditionTo: besides },
      { bookingService, context, shapes },
    ) {
      const people = passengers.map(({ firstname, lastname, dateOfBirth, ...same }) => ({
        ...same,
        firstName: firstname,
        lastName: lastname,
        birthDate: dateOfBirth,
      }));
      const statement = await bookingService.book(
        { offerId, passengers: people, pending: !committed, besides },
        context,
      );
      if (!statement) return { fields: DECLINED };
      return { fields: { ...shapes.booking(statement), tickets: shapes.tickets(statement) }, about: statement };
    },
  });
  return direct ? tool : { ...tool, call: (args, ...rest) => tool.call(withoutPassengers(args), ...rest) };
}

/** Before the arguments are read, since an error would quote them. */
function withoutPassengers(args: unknown): unknown {
  if (typeof args !== "object" || args === null) return undefined;
  const { passengers: _passengers, ...others } = args as Record<string, unknown>;
  return others;
}

export const getBookingDetails = ticketingTool({
  name: "getBookingDetails",
  kind: "bookings",
  title: "Look up a booking",
  description:
    "A booking's status, what to do next, and its tickets: ZUKUNFT_GUELTIG (not yet valid), GUELTIG (valid), " +
    "ABGELAUFEN (expired) or RUECKERSTATTET (refunded). Holds no names.",
  annotations: READ_ONLY,
  input: z.object({ bookingId }),
  output: Booking.extend({ bookings: z.array(Ticket) }),
  async answer({ bookingId }, { bookingService, context, shapes }) {
    const statement = await bookingService.statement(bookingId, context);
    return { fields: { ...shapes.booking(statement), bookings: shapes.tickets(statement) }, about: statement };
  },
});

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
