import { XMLParser } from "fast-xml-parser";
import { z } from "zod";

export interface DailyRates {
  /** `2027-02-01` */
  date: string;
  /** By currency, as decimal text. */
  perEuro: Record<string, string>;
}

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: "",
  removeNSPrefix: true,
  processEntities: false,
  isArray: (name) => name === "Cube",
});

const Day = z.object({ time: z.iso.date(), Cube: z.array(z.unknown()) });
const Daily = z.object({ Envelope: z.object({ Cube: z.tuple([z.object({ Cube: z.tuple([Day]) })]) }) });
const Quote = z.object({
  currency: z.string().regex(/^[A-Z]{3}$/),
  rate: z.string().regex(/^(?=.*[1-9])\d{1,9}(\.\d{1,9})?$/),
});

/** Reads `eurofxref-daily.xml`. A currency without a usable rate is left out, and costs the others nothing. */
export function readDailyRates(xml: string): DailyRates {
  const [day] = Daily.parse(parser.parse(xml, true)).Envelope.Cube[0].Cube;
  const quotes = day.Cube.flatMap((cube) => Quote.safeParse(cube).data ?? []);
  if (quotes.length === 0) throw new Error("The file has no rates.");
  const perEuro = Object.fromEntries(quotes.map(({ currency, rate }) => [currency, rate]));
  return { date: day.time, perEuro: { ...perEuro, EUR: "1" } };
}
