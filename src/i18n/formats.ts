import { decimalsOf, type Money } from "../model/money.ts";
import type { Language } from "../model/order.ts";
import type { Instant } from "../model/time.ts";

const LOCALES: Record<Language, string> = { en: "en-GB", de: "de-DE", fr: "fr-FR", it: "it-IT", tr: "tr-TR" };

/** Amounts, dates and times as readers of a language write them. A `zone` is that of the stop concerned. */
export function formats(language: Language) {
  const locale = LOCALES[language];
  const dated = (options: Intl.DateTimeFormatOptions) => (instant: Instant, zone: string) =>
    new Intl.DateTimeFormat(locale, { ...options, timeZone: zone }).format(instant);
  const day = { day: "numeric", month: "long", year: "numeric" } as const;
  const clock = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" } as const;
  return {
    /** `€89.00`, `89,00 €` */
    money({ minor, currency }: Money): string {
      const digits = decimalsOf(currency);
      const exact = { minimumFractionDigits: digits, maximumFractionDigits: digits };
      return new Intl.NumberFormat(locale, { style: "currency", currency, ...exact }).format(minor / 10 ** digits);
    },
    /** A rate or a percentage, unrounded. */
    number: (value: number): string => new Intl.NumberFormat(locale, { maximumFractionDigits: 8 }).format(value),
    /** `Mon, 1 February 2027` */
    date: dated({ weekday: "short", ...day }),
    /** `08:30` */
    time: dated(clock),
    /** `1 February 2027 at 08:30` */
    dateTime: dated({ ...day, ...clock }),
  };
}

export type Formats = ReturnType<typeof formats>;
