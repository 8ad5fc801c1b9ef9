import { JSON_TYPE, noSuchResource, type ReaderParts, type ResourceFamily } from "../../../resources/family.ts";
import { REDUCTIONS, TICKET_STATES } from "./codes.ts";

interface Entry {
  title: string;
  description: string;
  read(parts: ReaderParts, directBooking: boolean): object | Promise<object>;
}

const ENTRIES: Record<string, Entry> = {
  "service-status": {
    title: "Service status",
    description: "Whether this server books directly or through its checkout page.",
    read: ({ version, clock }, directBooking) => ({
      version,
      now: new Date(clock()).toISOString(),
      directBooking,
      note: "The seller was not asked. getTripPricing tells whether it answers.",
    }),
  },
  networks: {
    title: "Networks",
    description: "The timetables whose trips can be priced.",
    read: async ({ travel }) => ({
      networks: (await travel.status()).map((await import("../../../shapes/provenance.ts")).shapeSourceStatus),
      note: "A seller may not sell every trip. An offer's notCovered lists the rides that it leaves out.",
    }),
  },
  "fare-types": {
    title: "Reductions",
    description: "The codes that a passenger's reduction can have.",
    read: () => ({ reductions: Object.entries(REDUCTIONS).map(([code, description]) => ({ code, description })) }),
  },
  "travel-classes": {
    title: "Travel classes",
    description: "The values of travelClass.",
    read: () => ({
      travelClasses: [
        { travelClass: 1, name: "First class" },
        { travelClass: 2, name: "Second class", default: true },
      ],
    }),
  },
  products: {
    title: "Products",
    description: "Common values of productId at SBB.",
    read: () => ({
      products: [
        { productId: 125, name: "Point-to-point Ticket", superSaver: false },
        { productId: 4004, name: "Supersaver Ticket", superSaver: true },
      ],
      note: "There are others. getOfferDetails gives those on sale for a trip, with their terms.",
    }),
  },
  "service-info": {
    title: "How booking works",
    description: "The order of the calls, the unit of prices, and the states of bookings and tickets.",
    read: (_parts, directBooking) => ({
      steps: ["findTrips", "getTripPricing", "createBooking", "getBookingDetails", "getTicketPdf"],
      prices: "Whole numbers of the currency's smallest unit: 2200 is CHF 22.00.",
      payment: directBooking
        ? "Billed to the operator's contract, where an offer says so."
        : "By card, on the checkout page.",
      bookingStates: {
        PENDING: "Only held. It lapses at expiresAt, unless createBooking is repeated with committed true.",
        COMMITTED: "Booked. Only a refund undoes it.",
      },
      ticketStates: Object.entries(TICKET_STATES).map(([meaning, code]) => ({
        code,
        meaning: meaning.replaceAll("_", " "),
      })),
    }),
  },
};

const uriOf = (name: string) => `sbb://swiss-mobility/${name}`;

export function ticketingResources(directBooking: boolean): ResourceFamily {
  const entries = Object.entries(ENTRIES);
  const family: ResourceFamily = {
    fixed: entries.map(([name, { title, description }]) => ({
      uri: uriOf(name),
      name,
      title,
      description,
      mimeType: JSON_TYPE,
    })),
    templates: [],
    schemes: ["sbb"],
    open: async (parts) => ({
      async read(uri) {
        const [, entry] = entries.find(([name]) => uriOf(name) === uri.toLowerCase()) ?? [];
        if (!entry) throw noSuchResource(uri, [family]);
        return { demo: parts.demo || undefined, ...(await entry.read(parts, directBooking)) };
      },
    }),
  };
  return family;
}
