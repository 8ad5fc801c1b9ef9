import { bestMatch, nameGrader } from "../../model/names.ts";
import { metresBetween, type Place } from "../../model/place.ts";
import { namesOf, type PlaceMatch, type PlaceQuery, type Source } from "../../ports/source.ts";

type Row = [id: string, name: string, lat: number, lon: number, ...aliases: string[]];

const inTown = (region: string, zone: string, rows: Row[]): PlaceMatch[] =>
  rows.map(([id, name, lat, lon, ...aliases]) => ({
    place: { id: `demo:poi:${id}`, name, kind: "poi", region, zone, position: { lat, lon } },
    aliases,
  }));

/** Each is within a walk of one of the demo's stations. */
export const SIGHTS: PlaceMatch[] = [
  ...inTown("Dresden", "Europe/Berlin", [
    ["frauenkirche", "Frauenkirche", 51.0519, 13.7416],
    ["zwinger", "Zwinger", 51.053, 13.7339],
    ["semperoper", "Semperoper", 51.0545, 13.7351, "Semper Opera House"],
    ["goldener-reiter", "Goldener Reiter", 51.0581, 13.7414, "Golden Rider"],
    ["hygiene-museum", "Deutsches Hygiene-Museum", 51.0441, 13.7467, "Hygiene-Museum"],
  ]),
  ...inTown("Leipzig", "Europe/Berlin", [
    ["nikolaikirche", "Nikolaikirche", 51.3404, 12.3786],
    ["gewandhaus", "Gewandhaus", 51.3378, 12.3806],
  ]),
  ...inTown("Zürich", "Europe/Zurich", [
    ["landesmuseum", "Landesmuseum", 47.3791, 8.5405, "Swiss National Museum"],
    ["grossmuenster", "Grossmünster", 47.3701, 8.5441],
  ]),
  ...inTown("Bern", "Europe/Zurich", [
    ["bundeshaus", "Bundeshaus", 46.9466, 7.4442, "Federal Palace", "Palais fédéral"],
    ["zytglogge", "Zytglogge", 46.948, 7.4478],
  ]),
  ...inTown("Basel", "Europe/Zurich", [
    ["tinguely-brunnen", "Tinguely-Brunnen", 47.5537, 7.5906, "Tinguely Fountain"],
    ["kunstmuseum", "Kunstmuseum", 47.5541, 7.5943],
  ]),
  ...inTown("Luzern", "Europe/Zurich", [
    ["kapellbruecke", "Kapellbrücke", 47.0517, 8.3075, "Chapel Bridge"],
    ["loewendenkmal", "Löwendenkmal", 47.0584, 8.3109, "Lion Monument"],
  ]),
  ...inTown("Lausanne", "Europe/Zurich", [
    ["rumine", "Palais de Rumine", 46.5235, 6.634],
    ["plateforme-10", "Plateforme 10", 46.5178, 6.6252],
  ]),
  ...inTown("Genève", "Europe/Zurich", [
    ["ile-rousseau", "Île Rousseau", 46.2058, 6.1476],
    ["horloge-fleurie", "Horloge fleurie", 46.2041, 6.151, "Flower Clock"],
  ]),
  ...inTown("Paris", "Europe/Paris", [
    ["louvre", "Musée du Louvre", 48.8611, 2.3364, "Louvre"],
    ["pompidou", "Centre Pompidou", 48.8606, 2.3522],
  ]),
  ...inTown("London", "Europe/London", [
    ["british-library", "British Library", 51.5299, -0.1277],
    ["granary-square", "Granary Square", 51.5355, -0.1252],
  ]),
  ...inTown("Praha", "Europe/Prague", [
    ["narodni-muzeum", "Národní muzeum", 50.0789, 14.4309],
    ["prasna-brana", "Prašná brána", 50.0872, 14.4278, "Powder Tower", "Pulverturm"],
  ]),
  ...inTown("Salzburg", "Europe/Vienna", [["mirabell", "Schloss Mirabell", 47.8056, 13.0419, "Mirabell Palace"]]),
  ...inTown("Wien", "Europe/Vienna", [
    ["belvedere", "Schloss Belvedere", 48.1915, 16.3809, "Belvedere Palace"],
    ["hgm", "Heeresgeschichtliches Museum", 48.1853, 16.3875],
  ]),
];

/** GTFS has no sights, so the demo lists its own beside its stops, as a live service does. */
export const withSights = (source: Source): Source => ({
  ...source,
  place: async (id, context) => SIGHTS.find(({ place }) => place.id === id)?.place ?? source.place(id, context),
  async findPlaces(query, context) {
    const stops = await source.findPlaces(query, context);
    return { ...stops, value: [...sightsFor(query), ...stops.value].slice(0, query.limit) };
  },
});

function sightsFor({ text, kind, near, radiusMetres = Infinity }: PlaceQuery): PlaceMatch[] {
  const isWanted = kind ? kind === "poi" : text !== undefined;
  if (!isWanted) return [];
  const metresTo = ({ position }: Place) => (near && position ? metresBetween(near, position) : 0);
  return (text ? SIGHTS.filter(calledBy(text)) : SIGHTS)
    .filter(({ place }) => metresTo(place) <= radiusMetres)
    .sort((a, b) => metresTo(a.place) - metresTo(b.place));
}

function calledBy(text: string): (sight: PlaceMatch) => boolean {
  const grader = nameGrader(text);
  const fits = (names: string[]) => bestMatch(grader, names)?.convincing === true;
  // Its town's name alone is no name for it.
  return (sight) => fits(namesOf(sight)) && !fits([sight.place.region ?? ""]);
}
