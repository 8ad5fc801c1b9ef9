import { plainText } from "../../lib/text.ts";
import { type Instant, isoTime, MINUTE } from "../../model/time.ts";

// A field that is undefined is left out of the reply.

export const optionalText = (text: string | undefined): string | undefined => (text && plainText(text)) || undefined;

export const optionalTime = (instant: Instant | undefined, zone: string): string | undefined =>
  instant === undefined ? undefined : isoTime(instant, zone);

export const optionalList = <T>(list: T[] | undefined): T[] | undefined => (list?.length ? list : undefined);

export const minutesBetween = (from: Instant, to: Instant): number => Math.round((to - from) / MINUTE) || 0;
