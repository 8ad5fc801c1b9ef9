import { decimalsOf, type Money } from "../model/money.ts";
import type { Instant } from "../model/time.ts";

/** A language gives those of the forms that it has. */
type PluralForms = Partial<Record<Intl.LDMLPluralRule, string>> & { other: string };

/** A formatter takes far longer to make than to use. They are few: one for each language, form, and zone or currency. */
function kept<Options, Formatter>(Kind: new (locale: string, options: Options) => Formatter) {
  const made = new Map<string, Formatter>();
  return (locale: string, options: Options): Formatter => {
    const key = JSON.stringify([locale, options]);
    const formatter = made.get(key) ?? new Kind(locale, options);
    made.set(key, formatter);
    return formatter;
  };
}

const dateFormat = kept<Intl.DateTimeFormatOptions, Intl.DateTimeFormat>(Intl.DateTimeFormat);
const numberFormat = kept<Intl.NumberFormatOptions, Intl.NumberFormat>(Intl.NumberFormat);

/** Numbers, lists, dates and times as readers in a locale write them. A `zone` is that of the stop concerned. */
export function formats(locale: string) {
  const dated = (options: Intl.DateTimeFormatOptions) => (instant: Instant, zone: string) =>
    dateFormat(locale, { ...options, timeZone: zone }).format(instant);
  const numbered = (value: number, options: Intl.NumberFormatOptions = {}) =>
    numberFormat(locale, { maximumFractionDigits: 8, ...options }).format(value);
  const day = { day: "numeric", month: "long", year: "numeric" } as const;
  const clock = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" } as const;
  return {
    /** `€89.00`, `89,00 €` */
    money({ minor, currency }: Money): string {
      const digits = decimalsOf(currency);
      const exact = { minimumFractionDigits: digits, maximumFractionDigits: digits };
      return numbered(minor / 10 ** digits, { style: "currency", currency, ...exact });
    },
    /** A rate, unrounded. */
    number: (value: number): string => numbered(value),
    /** `2.5%`, `%2,5` */
    percent: (percent: number): string => numbered(percent / 100, { style: "percent" }),
    plural: (count: number, forms: PluralForms): string =>
      forms[new Intl.PluralRules(locale).select(count)] ?? forms.other,
    /** `T1, T2 and T3` */
    list: (items: readonly string[]): string => new Intl.ListFormat(locale).format(items),
    /** `German`, from `de` */
    language: (tag: string): string => new Intl.DisplayNames(locale, { type: "language" }).of(tag) ?? tag,
    /** Turkish has a dotted capital İ. */
    capitals: (text: string): string => text.toLocaleUpperCase(locale),
    /** `Mon, 1 February 2027` */
    date: dated({ weekday: "short", ...day }),
    /** `1 Feb` */
    shortDate: dated({ day: "numeric", month: "short" }),
    /** `Mon 1 Feb` */
    shortDay: dated({ weekday: "short", day: "numeric", month: "short" }),
    /** `08:30` */
    time: dated(clock),
    /** `1 February 2027 at 08:30` */
    dateTime: dated({ ...day, ...clock }),
    /** `01/02/2027, 08:30` */
    shortDateTime: dated({ day: "2-digit", month: "2-digit", year: "numeric", ...clock }),
  };
}

export type Formats = ReturnType<typeof formats>;
