export interface Station {
  /** The UIC number of a main-line station, where we know it. */
  id: string;
  name: string;
  lat: number;
  lon: number;
  zone: string;
  /** Invented, like the timetable. Absent means unknown. */
  wheelchair?: boolean;
  code?: string;
  /** By language. */
  translations?: Record<string, string>;
  /** The time that any change takes here. */
  changeMinutes?: number;
}

type Details = Pick<Station, "wheelchair" | "code" | "translations" | "changeMinutes">;
type Row = [id: string, name: string, lat: number, lon: number, details?: Details];

const inZone = (zone: string, rows: Row[]): Station[] =>
  rows.map(([id, name, lat, lon, details]) => ({ id, name, lat, lon, zone, ...details }));

const stepFree = { wheelchair: true };
const hub = { wheelchair: true, changeMinutes: 4 };

export const STATIONS: Station[] = [
  ...inZone("Europe/Berlin", [
    ["8010085", "Dresden Hauptbahnhof", 51.0403, 13.732, hub],
    ["8010089", "Dresden Bahnhof Neustadt", 51.0656, 13.7408, hub],
    ["mitte", "Dresden Bahnhof Mitte", 51.056, 13.724, stepFree],
    [
      "dresden-flughafen",
      "Dresden Flughafen",
      51.1246,
      13.766,
      { ...stepFree, translations: { en: "Dresden Airport" } },
    ],
    ["klotzsche", "Dresden Klotzsche", 51.1147, 13.7893, stepFree],
    ["albertplatz", "Dresden Albertplatz", 51.063, 13.7465, stepFree],
    ["altmarkt", "Dresden Altmarkt", 51.0503, 13.738, stepFree],
    ["carolaplatz", "Dresden Carolaplatz", 51.0577, 13.7459, stepFree],
    ["helmholtzstrasse", "Dresden Helmholtzstraße", 51.0256, 13.7252],
    ["lenneplatz", "Dresden Lennéplatz", 51.0381, 13.747, stepFree],
    ["muenchner-platz", "Dresden Münchner Platz", 51.0299, 13.7216, stepFree],
    ["neustaedter-markt", "Dresden Neustädter Markt", 51.0576, 13.7411],
    ["nuernberger-platz", "Dresden Nürnberger Platz", 51.0322, 13.7264],
    ["pirnaischer-platz", "Dresden Pirnaischer Platz", 51.0491, 13.7443, stepFree],
    ["plauen", "Dresden Plauen Nöthnitzer Straße", 51.0272, 13.7163, { wheelchair: false }],
    ["postplatz", "Dresden Postplatz", 51.0507, 13.7335, stepFree],
    ["prager-strasse", "Dresden Prager Straße", 51.0466, 13.7365, stepFree],
    ["prohlis", "Dresden Prohlis", 50.9994, 13.7988, stepFree],
    ["strassburger-platz", "Dresden Straßburger Platz", 51.0457, 13.7567, stepFree],
    ["synagoge", "Dresden Synagoge", 51.0516, 13.7468],
    ["universitaet", "Dresden Technische Universität", 51.029, 13.731, stepFree],
    ["theaterplatz", "Dresden Theaterplatz", 51.0537, 13.7366],
    ["waldschloesschen", "Dresden Waldschlößchen", 51.0677, 13.777],
    ["wasaplatz", "Dresden Wasaplatz", 51.0279, 13.7594],
    ["wilder-mann", "Dresden Wilder Mann", 51.0937, 13.7236],
    ["pirna", "Pirna", 50.9624, 13.9316, stepFree],
    ["8010205", "Leipzig Hbf", 51.3455, 12.3821, hub],
  ]),
  ...inZone("Europe/Zurich", [
    ["8503000", "Zürich HB", 47.3782, 8.5402, { ...hub, translations: { it: "Zurigo HB" } }],
    ["8503016", "Zürich Flughafen", 47.4504, 8.5624, { ...stepFree, translations: { en: "Zurich Airport" } }],
    ["8507000", "Bern", 46.9488, 7.4391, { ...hub, translations: { fr: "Berne", it: "Berna" } }],
    ["8500010", "Basel SBB", 47.5474, 7.5896, { ...hub, translations: { fr: "Bâle CFF", it: "Basilea FFS" } }],
    ["8500218", "Olten", 47.3519, 7.9077, hub],
    ["8505000", "Luzern", 47.0502, 8.3102, { ...hub, translations: { en: "Lucerne", fr: "Lucerne", it: "Lucerna" } }],
    ["8502204", "Zug", 47.1737, 8.5153, { ...stepFree, translations: { fr: "Zoug" } }],
    ["8501120", "Lausanne", 46.5168, 6.6291, { ...hub, translations: { it: "Losanna" } }],
    ["8501008", "Genève", 46.2102, 6.1425, { ...hub, translations: { de: "Genf", en: "Geneva", it: "Ginevra" } }],
    ["8507100", "Thun", 46.7549, 7.6296, { ...stepFree, translations: { fr: "Thoune" } }],
    ["8507483", "Spiez", 46.6864, 7.6801],
    ["8507492", "Interlaken Ost", 46.6905, 7.869, stepFree],
  ]),
  ...inZone("Europe/Paris", [
    ["8727100", "Paris Gare du Nord", 48.8809, 2.3553, { ...stepFree, code: "FRPNO", changeMinutes: 10 }],
    ["8768600", "Paris Gare de Lyon", 48.8443, 2.3744, { ...stepFree, code: "FRPLY", changeMinutes: 10 }],
    ["chatelet", "Paris Châtelet-Les Halles", 48.8617, 2.347],
    ["dijon", "Dijon Ville", 47.3234, 5.0272],
  ]),
  ...inZone("Europe/London", [
    [
      "7015400",
      "London St Pancras International",
      51.5319,
      -0.1263,
      { ...stepFree, code: "GBSPX", translations: { fr: "Londres St Pancras International" } },
    ],
  ]),
  ...inZone("Europe/Prague", [
    ["5457076", "Praha hl.n.", 50.0831, 14.4354, { translations: { de: "Prag Hbf", en: "Prague Main Station" } }],
  ]),
  ...inZone("Europe/Vienna", [
    ["salzburg", "Salzburg Hbf", 47.813, 13.0456, hub],
    ["wien", "Wien Hbf", 48.1851, 16.3765, { ...hub, translations: { en: "Vienna Main Station", fr: "Vienne Hbf" } }],
  ]),
];
