import { at } from "../../travel/testing/scripted-source.ts";

const station = (name, uic, lat, lon) => ({ name, uic, position: { lat, lon }, kind: "stop", zone: "Europe/Berlin" });

export const STATIONS = {
  village: station("Pillnitz", undefined, 51.009, 13.87),
  dresden: station("Dresden Hbf", "8010085", 51.04, 13.732),
  neustadt: station("Dresden-Neustadt", "8010089", 51.066, 13.741),
  leipzig: station("Leipzig Hbf", "8010205", 51.345, 12.382),
  erfurt: station("Erfurt Hbf", "8010101", 50.972, 11.038),
  nord: station("Paris Gare du Nord", "8727100", 48.881, 2.355),
  est: station("Paris Gare de l'Est", "8711300", 48.877, 2.359),
};

/** Makes rides as this source tells of them, between keys of `STATIONS` and at minutes after midnight. */
export const ridesBy =
  (source) =>
  (from, leaves, to, arrives, number, more = {}) => ({
    kind: "ride",
    ref: { source, key: `${number} ${leaves}` },
    mode: "long_distance",
    line: "IC",
    number,
    from: { stop: { id: `${source}:${from}`, ...STATIONS[from] }, departure: { planned: at(leaves) } },
    to: { stop: { id: `${source}:${to}`, ...STATIONS[to] }, arrival: { planned: at(arrives) } },
    stops: [],
    ...more,
  });
