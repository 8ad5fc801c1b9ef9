import * as z from "zod/v4";
import { moneyOf } from "../../../model/money.ts";

/** Providers leave an empty list out, or send null. */
export const list = <T extends z.ZodType>(item: T) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);

export const maybe = <T extends z.ZodType>(field: T) => field.nullish().transform((value) => value ?? undefined);

export const Text = maybe(z.string());
export const Id = z.string().min(1);
export const Reference = z.object({ id: Id });

/** Without its offset a deadline would be read in the server's zone. */
export const Time = z
  .string()
  .regex(/T.*(?:Z|[+-]\d\d:?\d\d)$/i)
  .transform(Date.parse)
  .pipe(z.number());

/** Worth `amount / 10^scale`, whatever the currency's own number of decimals. */
export const Price = z
  .object({ currency: z.string(), amount: z.int().nonnegative(), scale: maybe(z.int().min(0).max(9)) })
  .transform(({ currency, amount, scale = 2 }) => {
    const digits = String(amount).padStart(scale + 1, "0");
    return moneyOf(scale ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits, currency);
  });
