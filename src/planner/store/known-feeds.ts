import type { KnownFeed } from "../../ports/feed-admin.ts";

/** Where an entry's URLs and licence were read, and the date of that catalogue's revision. */
const TRANSITLAND = "Transitland Atlas, 2026-08-21";
const TRANSITOUS = "Transitous, 2026-08-22";
const MOBILITY_DATABASE = "Mobility Database, 2026-08-04";
const BOTH = `${TRANSITLAND}; ${TRANSITOUS}`;

const RAIL = "rail railways trains bahn";
const LOCAL = "public transport transit bus buses trams metro";
const ALL_MODES = `${RAIL} ${LOCAL}`;

/** By domain: the header in which a publisher wants each client's name. Entur may block those who give none. */
const NAMING_HEADERS = { "entur.io": "et-client-name", "digitraffic.fi": "digitraffic-user" };

/** It goes by the URL, so it holds however and whenever a feed was added. It names no operator or person. */
export function clientNameFor({ hostname }: URL): Record<string, string> {
  const wanted = Object.entries(NAMING_HEADERS).filter(([domain]) => `.${hostname}`.endsWith(`.${domain}`));
  return Object.fromEntries(wanted.map(([, header]) => [header, "perron-mcp"]));
}

/**
 * Feeds that need no key, have an open licence, and keep their URL from one timetable year to the next. Live data is
 * listed only where the catalogue pairs it with that very timetable, since trip ids differ between copies.
 */
export const KNOWN_FEEDS: readonly KnownFeed[] = [
  {
    name: "berlin",
    countries: ["DE"],
    covers: "Berlin and Brandenburg, all modes (VBB)",
    keywords: `BVG Potsdam Cottbus ${ALL_MODES}`,
    url: "https://www.vbb.de/vbbgtfs",
    realtime: ["https://production.gtfsrt.vbb.de/data"],
    terms: { licence: "CC-BY-4.0", credit: "VBB Verkehrsverbund Berlin-Brandenburg" },
    large: true,
    confirmedBy: TRANSITOUS,
  },
  {
    name: "budapest",
    countries: ["HU"],
    covers: "Budapest, city transport (BKK)",
    keywords: `BKV ${LOCAL}`,
    url: "https://go.bkk.hu/api/static/v1/public-gtfs/budapest_gtfs.zip",
    terms: { licence: "CC0-1.0", credit: "BKK Budapesti Közlekedési Központ" },
    large: true,
    confirmedBy: TRANSITLAND,
  },
  {
    name: "denmark",
    countries: ["DK"],
    covers: "Denmark, all modes (Rejseplanen)",
    keywords: `DSB Movia Copenhagen København Kopenhagen Aarhus Odense ${ALL_MODES}`,
    url: "https://www.rejseplanen.info/labs/GTFS.zip",
    terms: { licence: "CC-BY-4.0", credit: "Rejseplanen" },
    large: true,
    confirmedBy: TRANSITLAND,
  },
  {
    name: "eurostar",
    countries: ["FR", "GB", "BE", "NL", "DE"],
    covers: "Eurostar trains",
    keywords: `Thalys London Paris Brussels Bruxelles Amsterdam Cologne Köln UK England Britain ${RAIL}`,
    url: "https://www.data.gouv.fr/api/1/datasets/r/bfd97acd-63f3-4ea4-bfe8-70e4c7fd8d13",
    realtime: ["https://www.data.gouv.fr/api/1/datasets/r/9c3a3d5c-a52c-451e-89c8-32822af20bee"],
    terms: { licence: "etalab-2.0", credit: "Eurostar" },
    confirmedBy: TRANSITOUS,
  },
  {
    name: "finland-rail",
    countries: ["FI"],
    covers: "Finland, passenger trains",
    keywords: `VR Helsinki Tampere Turku Oulu ${RAIL}`,
    url: "https://rata.digitraffic.fi/api/v1/trains/gtfs-passenger-stops.zip",
    realtime: ["https://rata.digitraffic.fi/api/v1/trains/gtfs-rt-updates"],
    terms: { licence: "CC-BY-4.0", credit: "Fintraffic / digitraffic.fi" },
    confirmedBy: TRANSITOUS,
  },
  {
    name: "gdansk",
    countries: ["PL"],
    covers: "Gdańsk, city transport (ZTM)",
    keywords: `Danzig ${LOCAL}`,
    url: "https://ckan.multimediagdansk.pl/dataset/c24aa637-3619-4dc2-a171-a23eec8f2172/resource/30e783e4-2bec-4a7d-bb22-ee3e3b26ca96/download/gtfsgoogle.zip",
    realtime: ["http://ckan2.multimediagdansk.pl/gtfs-rt?feed=tripUpdates"],
    terms: { licence: "CC-BY-4.0", credit: "Zarząd Transportu Miejskiego w Gdańsku" },
    confirmedBy: TRANSITLAND,
  },
  {
    name: "germany-long-distance",
    countries: ["DE"],
    covers: "Germany, long-distance trains",
    keywords: `DB Deutsche ICE IC Fernverkehr Berlin Hamburg Munich München Cologne Köln Frankfurt ${RAIL}`,
    url: "https://download.gtfs.de/germany/fv_free/latest.zip",
    terms: { licence: "CC-BY-4.0", credit: "gtfs.de" },
    confirmedBy: TRANSITLAND,
  },
  {
    name: "germany-regional",
    countries: ["DE"],
    covers: "Germany, regional trains",
    keywords: `DB Deutsche Regio Regionalverkehr Berlin Hamburg Munich München Cologne Köln Frankfurt ${RAIL}`,
    url: "https://download.gtfs.de/germany/rv_free/latest.zip",
    terms: { licence: "CC-BY-4.0", credit: "gtfs.de" },
    confirmedBy: TRANSITLAND,
  },
  {
    name: "helsinki",
    countries: ["FI"],
    covers: "Helsinki region, all modes (HSL)",
    keywords: `Helsingfors Espoo Vantaa ${ALL_MODES}`,
    url: "https://infopalvelut.storage.hsldev.com/gtfs/hsl.zip",
    realtime: [
      "https://realtime.hsl.fi/realtime/trip-updates/v2/hsl",
      "https://realtime.hsl.fi/realtime/service-alerts/v2/hsl",
    ],
    terms: { licence: "CC-BY-4.0", credit: "HSL Helsingin seudun liikenne" },
    large: true,
    confirmedBy: BOTH,
  },
  {
    name: "ireland",
    countries: ["IE"],
    covers: "Ireland, all modes (TFI)",
    keywords: `Irish Luas Dublin Cork Galway ${ALL_MODES}`,
    url: "https://www.transportforireland.ie/transitData/Data/GTFS_All.zip",
    terms: { licence: "CC-BY-SA-4.0", credit: "Transport for Ireland" },
    large: true,
    confirmedBy: `${TRANSITOUS}; ${MOBILITY_DATABASE}`,
  },
  {
    name: "lisbon-metro",
    countries: ["PT"],
    covers: "Lisbon, metro",
    keywords: "Lissabon Lisbonne",
    url: "https://www.metrolisboa.pt/google_transit/googleTransit.zip",
    terms: { licence: "CC0-1.0", credit: "Metropolitano de Lisboa" },
    confirmedBy: TRANSITOUS,
  },
  {
    name: "munich",
    countries: ["DE"],
    covers: "Munich region (MVV)",
    keywords: `München Bavaria Bayern ${LOCAL}`,
    url: "https://www.mvv-muenchen.de/fileadmin/mediapool/02-Fahrplanauskunft/03-Downloads/openData/mvv_gtfs.zip",
    terms: { licence: "CC-BY-4.0", credit: "Münchner Verkehrs- und Tarifverbund" },
    confirmedBy: TRANSITLAND,
  },
  {
    name: "netherlands",
    countries: ["NL"],
    covers: "The Netherlands, all modes (OpenOV)",
    keywords: `Holland Dutch NS GVB RET Amsterdam Rotterdam Utrecht Den Haag Hague ${ALL_MODES}`,
    url: "https://gtfs.openov.nl/gtfs-rt/gtfs-openov-nl.zip",
    realtime: [
      "https://gtfs.openov.nl/gtfs-rt/trainUpdates.pb",
      "https://gtfs.openov.nl/gtfs-rt/tripUpdates.pb",
      "https://gtfs.openov.nl/gtfs-rt/alerts.pb",
    ],
    terms: { licence: "CC0-1.0", credit: "OpenOV" },
    large: true,
    confirmedBy: TRANSITOUS,
  },
  {
    name: "norway",
    countries: ["NO"],
    covers: "Norway, all modes (Entur)",
    keywords: `Vy Ruter Oslo Bergen Trondheim ${ALL_MODES}`,
    url: "https://storage.googleapis.com/marduk-production/outbound/gtfs/rb_norway-aggregated-gtfs.zip",
    realtime: [
      "https://api.entur.io/realtime/v1/gtfs-rt/trip-updates",
      "https://api.entur.io/realtime/v1/gtfs-rt/alerts",
    ],
    terms: {
      licence: "NLOD-1.0",
      credit: "Contains data under the Norwegian licence for Open Government data (NLOD) distributed by Entur",
    },
    large: true,
    confirmedBy: BOTH,
  },
  {
    name: "prague",
    countries: ["CZ"],
    covers: "Prague and Central Bohemia, all modes (PID)",
    keywords: `Praha DPP Czech Republic ${ALL_MODES}`,
    url: "http://data.pid.cz/PID_GTFS.zip",
    realtime: [
      "https://api.golemio.cz/v2/vehiclepositions/gtfsrt/pid_feed.pb",
      "https://api.golemio.cz/v2/vehiclepositions/gtfsrt/alerts.pb",
    ],
    terms: { licence: "CC-BY-4.0", credit: "Pražská integrovaná doprava" },
    confirmedBy: BOTH,
  },
  {
    name: "renfe",
    countries: ["ES"],
    covers: "Spain, high-speed, long and medium-distance trains",
    keywords: `AVE Madrid Barcelona Seville Sevilla Valencia ${RAIL}`,
    url: "https://ssl.renfe.com/gtransit/Fichero_AV_LD/google_transit.zip",
    terms: { licence: "CC-BY-4.0", credit: "Renfe" },
    confirmedBy: TRANSITLAND,
  },
  {
    name: "rome",
    countries: ["IT"],
    covers: "Rome, city transport",
    keywords: `ATAC Rom ${LOCAL}`,
    url: "https://romamobilita.it/sites/default/files/rome_static_gtfs.zip",
    realtime: [
      "https://romamobilita.it/sites/default/files/rome_rtgtfs_trip_updates_feed.pb",
      "https://romamobilita.it/sites/default/files/rome_rtgtfs_service_alerts_feed.pb",
    ],
    terms: { licence: "CC-BY-3.0", credit: "Roma Servizi per la Mobilità" },
    large: true,
    confirmedBy: BOTH,
  },
  {
    name: "sncf",
    countries: ["FR"],
    covers: "France, TGV, Intercités and TER trains",
    keywords: `French Paris Lyon Marseille Bordeaux Lille Strasbourg ${RAIL}`,
    url: "https://eu.ftp.opendatasoft.com/sncf/plandata/Export_OpenData_SNCF_GTFS_NewTripId.zip",
    realtime: [
      "https://proxy.transport.data.gouv.fr/resource/sncf-gtfs-rt-trip-updates",
      "https://proxy.transport.data.gouv.fr/resource/sncf-gtfs-rt-service-alerts",
    ],
    terms: { licence: "ODbL-1.0", credit: "SNCF" },
    confirmedBy: TRANSITLAND,
  },
  {
    name: "transilien",
    countries: ["FR"],
    covers: "Paris region, Transilien and SNCF’s RER trains",
    keywords: `Île-de-France ${RAIL}`,
    url: "https://eu.ftp.opendatasoft.com/sncf/gtfs/transilien-gtfs.zip",
    terms: { licence: "ODbL-1.0", credit: "SNCF" },
    confirmedBy: TRANSITLAND,
  },
  {
    name: "vienna",
    countries: ["AT"],
    covers: "Vienna, city transport",
    keywords: `Wien Vienne ${LOCAL}`,
    url: "https://www.wienerlinien.at/ogd_realtime/doku/ogd/gtfs/gtfs.zip",
    terms: { licence: "CC-BY-4.0", credit: "Wiener Linien" },
    large: true,
    confirmedBy: TRANSITLAND,
  },
];
