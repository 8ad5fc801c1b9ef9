import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { version } from "../app/version.ts";
import type { Departure, TripStop } from "../mcp/shapes/schemas.ts";
import { isoTime, MINUTE } from "../model/time.ts";

/** Asks a question as an assistant would, prints the exchange and gives the structured reply. */
type Show = <Reply>(question: string, tool: string, args: Record<string, unknown>) => Promise<Reply>;

async function tour(show: Show): Promise<string> {
  await show("Is there a station in Zurich?", "find_places", { query: "zurich", limit: 3 });

  const { journeys } = await show<{ journeys: { id: string; legs: { trip_id?: string }[] }[] }>(
    "How do I get from Zürich to Interlaken tomorrow morning?",
    "plan_journey",
    { from: "Zürich HB", to: "Interlaken Ost", time: "tomorrow 08:00", limit: 2 },
  );

  await show("Where does that first train stop?", "get_trip", {
    trip_id: journeys[0]?.legs.find((leg) => leg.trip_id)?.trip_id,
  });

  await show("What leaves Postplatz in Dresden next?", "get_departures", { stop: "Dresden Postplatz", limit: 4 });

  await missConnection(show);

  return startBuying(show, journeys[0]?.id);
}

/** In the demo, a train from Zürich is late in every hour, and Bern allows six minutes for the change to Interlaken. */
async function missConnection(show: Show): Promise<void> {
  const { departures } = await show<{ departures: Departure[] }>(
    "Are the trains from Zürich reaching Bern on time?",
    "get_departures",
    { stop: "Bern", arrivals: true, line: "IC 1", towards: "Zürich HB", limit: 3 },
  );
  const late = departures.find(
    ({ time, expected = time, in_minutes }) => in_minutes > 1 && Date.parse(expected) - Date.parse(time) > 6 * MINUTE,
  );
  if (!late) throw new Error("The demo has no late train on its way to Bern.");

  const { stops } = await show<{ stops: TripStop[] }>("I am on the late one. Where is it now?", "get_trip", {
    trip_id: late.trip_id,
  });
  const boarded = stops.find(({ name }) => name === "Zürich HB")?.departure;
  const onward = isoTime(Date.parse(late.time) + 6 * MINUTE, "Europe/Zurich");
  await show("My ticket goes on to Interlaken Ost. Will I still make it?", "check_journey", {
    legs: [
      { line: `IC ${late.number}`, from: "Zürich HB", to: "Bern", time: boarded },
      { line: "IC 61", from: "Bern", to: "Interlaken Ost", time: onward },
    ],
  });
}

/** Goes as far as an assistant can: the rest is for a person in a browser. */
async function startBuying(show: Show, journeyId: string | undefined): Promise<string> {
  const { offers } = await show<{ offers: { id: string }[] }>(
    "What does tomorrow's trip to Interlaken cost for me, with a Half Fare Card, and my daughter, who is nine?",
    "get_offers",
    { journey_id: journeyId, travellers: [{ age: 41, cards: ["half_fare"] }, { age: 9 }], limit: 2 },
  );
  const { checkout_url } = await show<{ checkout_url: string }>("We'll take the cheapest.", "start_checkout", {
    offer_id: offers[0]?.id,
  });
  return checkout_url;
}

/** Takes a real MCP client through the server at this URL, and gives the checkout link that it ends in. */
export async function takeTour(url: string): Promise<string> {
  const client = new Client({ name: "perron-tour", version }, { versionNegotiation: { mode: "auto" } });
  await client.connect(new StreamableHTTPClientTransport(new URL(url)));
  try {
    const { tools } = await client.listTools();
    console.log(`An MCP client has connected to ${url}. The timetable is invented; the place names are real.`);
    console.log(`Tools: ${tools.map((tool) => tool.name).join(", ")}\n`);
    return await tour(showWith(client));
  } finally {
    await client.close();
  }
}

function showWith(client: Client): Show {
  return async <Reply>(question: string, name: string, args: Record<string, unknown>) => {
    console.log(`"${question}"\n> ${name} ${JSON.stringify(args)}\n`);
    const result = await client.callTool({ name, arguments: args });
    const text = result.content.map((part) => (part.type === "text" ? part.text : "")).join("\n");
    if (result.isError) throw new Error(`The tour's call of ${name} failed with ${text}`);
    console.log(`${text.replace(/^(?=.)/gm, "    ")}\n`);
    return result.structuredContent as Reply;
  };
}
