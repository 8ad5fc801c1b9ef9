/** What pages, mail, views and the sandbox all call by one name. */
export const common = {
  /** Whose dates and numbers are used. */
  locale: "en-GB",
  languageName: "English",
  reference: "Reference",
  tickets: "Tickets",
  classes: { first: "1st class", second: "2nd class" },
  accommodations: { seat: "Seat", couchette: "Couchette", sleeper: "Sleeper" },
  terms: { refund: "Refund", exchange: "Exchange", baggage: "Baggage", checkIn: "Check-in" },
  alerts: {
    unexplained: "A disruption is reported, without details",
    detour: "Runs by another route than planned",
    extra: "An extra service that is not in the timetable",
    unknownDelay: "Delayed by an unknown time",
  },
};

export type CommonWords = typeof common;
