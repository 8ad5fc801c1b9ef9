import type { TravellerNotice, Wordings } from "../model/notice.ts";
import type { LocalDate, LocalTime, NamedPlace, Some } from "../model/notices/values.ts";
import type { Card, TravelClass } from "../model/offer.ts";
import type { Pass } from "../model/pass.ts";

/** Writes a notice's values as its reader does. */
export interface NoticeKit {
  /** `Mon 1 Feb, 08:30` */
  time(time: LocalTime): string;
  /** `08:30` */
  clock(time: LocalTime): string;
  day(day: LocalDate): string;
  periods(periods: readonly { firstDay: LocalDate; lastDay: LocalDate }[]): string;
  duration(minutes: number): string;
  list(items: readonly string[]): string;
  /** Says so if there are more. */
  some(names: Some<string | NamedPlace>): string;
  passes(passes: readonly Pass[]): string;
  card(card: Card): string;
  travelClass(travelClass: TravelClass): string;
}

/** A sentence, or several of which some may not apply. */
export type Told = string | (string | false | undefined)[];

/** For the traveller, so none names a tool or an argument. */
export type NoticeWords = Wordings<TravellerNotice, NoticeKit, Told>;
