import * as z from "zod/v4";
import { plainText } from "../../../lib/text.ts";

export const Time = z.iso.datetime({ offset: true }).transform(Date.parse);

/** MOTIS writes an empty string where a feed says nothing. */
export const Text = z
  .string()
  .nullish()
  .transform((text) => plainText(text ?? "") || undefined);

export const Id = z.string().min(1).max(500);

export const Flag = z.boolean().nullish();

/** An enum's value, which may be one that a later version adds. */
export const Word = z.string().nullish();
