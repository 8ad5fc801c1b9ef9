import { startFake } from "./server.ts";
import { FIRST_HOUR, HOURS } from "./world.ts";

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
const FEED = "xx-fake_";
const MODES = { regional: "REGIONAL_RAIL", tram: "TRAM", bus: "BUS" };
const GROUPS = { TRANSIT: Object.values(MODES), RAIL: ["REGIONAL_RAIL"] };
const NO_GEOMETRY = { points: "", precision: 6, length: 0 };
const METRES_A_SECOND = 1.2;
const MOST_RESULTS = 256;
const MOST_TRAVEL_MINUTES = 90;
const MOST_SEARCH_SECONDS = 90;

class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}
const refuse = (status, message) => {
  throw new Refusal(status, message);
};

const iso = (time) => (time === undefined ? undefined : new Date(time).toISOString().replace(".000", ""));
const required = (query, name) => query.get(name) ?? refuse(400, `missing parameter ${name}`);

function pointIn(text) {
  const [, lat, lon] = /^(-?[\d.]+),(-?[\d.]+)/.exec(text) ?? [];
  return lat && { lat: Number(lat), lon: Number(lon) };
}

function modesIn(list) {
  const names = (list ?? "TRANSIT").split(",").flatMap((name) => GROUPS[name] ?? name);
  return Object.keys(MODES).filter((mode) => names.includes(MODES[mode]));
}

const atMost = (text) => (Number(text) > MOST_RESULTS ? refuse(422, "too many results requested") : Number(text));

/** A cursor overrides the time and the direction. */
function windowOf(query, direction) {
  const [way, seconds] = query.get("pageCursor")?.split("|") ?? [];
  if (way) return { time: seconds * 1000, later: way === "LATER" };
  const time = Date.parse(query.get("time") ?? iso(FIRST_HOUR));
  if (Number.isNaN(time)) refuse(400, "invalid time");
  if (time < FIRST_HOUR - 7 * DAY || time > FIRST_HOUR + (HOURS / 24 + 7) * DAY) {
    refuse(400, `query time ${iso(time)} is outside of loaded timetable window`);
  }
  return { time, later: direction === "LATER" };
}

/** The first `least` rows and any at the last one's minute, with the cursors around them. */
function pageOf(rows, least, timeOf, time) {
  const edge = rows[least - 1];
  const page = rows.filter((row, index) => index < least || timeOf(row) === timeOf(edge));
  const times = [time, ...page.map(timeOf)];
  const cursors = {
    previousPageCursor: `EARLIER|${(Math.min(...times) - MINUTE) / 1000}`,
    nextPageCursor: `LATER|${(Math.max(...times) + MINUTE) / 1000}`,
  };
  return { page: page.sort((a, b) => timeOf(a) - timeOf(b)), cursors };
}

/** MOTIS's shapes for the things of a world. A station's id is `xx-fake_<id>`, and vehicles call at its platform. */
function shapesOf(world) {
  const live = (run, planned) => (planned === undefined ? undefined : (world.expected(run, planned) ?? planned));
  const isLive = (run) => run.delay !== undefined && !run.cancelled;
  const alerts = (run) => (run.alert ? [{ headerText: run.alert, descriptionText: "" }] : undefined);
  const station = ({ id, name, lat, lon }) => ({ name, stopId: FEED + id, lat, lon, tz: "Europe/Berlin" });

  function halt(run, position) {
    const { stop, arrival, departure } = run.calls.at(position);
    const access = run.cancelled ? "NOT_ALLOWED" : "NORMAL";
    return {
      ...station(stop),
      stopId: `${FEED}${stop.id}:${stop.platform}`,
      parentId: FEED + stop.id,
      arrival: iso(live(run, arrival)),
      departure: iso(live(run, departure)),
      scheduledArrival: iso(arrival),
      scheduledDeparture: iso(departure),
      track: stop.platform,
      scheduledTrack: stop.platform,
      pickupType: access,
      dropoffType: access,
      cancelled: Boolean(run.cancelled),
    };
  }
  const halts = (run, from, to) => run.calls.map((_, position) => halt(run, position)).slice(from, to);

  const route = (run) => ({
    routeId: FEED + run.line,
    routeShortName: run.line,
    routeLongName: "",
    mode: MODES[run.mode],
    routeType: run.routeType,
    agencyId: "1",
    agencyName: "Talbahn",
    agencyUrl: "",
  });

  const service = (run) => ({
    ...route(run),
    tripId: `20270201_${run.feed ?? FEED}${run.id}`,
    directionId: "0",
    displayName: run.line,
    tripShortName: run.number?.padStart(6, "0") ?? "",
    headsign: run.towards,
    tripFrom: halt(run, 0),
    tripTo: halt(run, -1),
    realTime: isLive(run),
    cancelled: Boolean(run.cancelled),
    bikesAllowed: Boolean(run.bike),
    wheelchairAccessible: run.wheelchair ? "ACCESSIBLE" : "NOT_ACCESSIBLE",
    reservation: "NONE",
    source: "stop_times.txt:1:2",
  });

  const span = (start, end, plannedStart = start, plannedEnd = end) => ({
    duration: (end - start) / 1000,
    startTime: iso(start),
    endTime: iso(end),
    scheduledStartTime: iso(plannedStart),
    scheduledEndTime: iso(plannedEnd),
    scheduled: true,
    legGeometry: NO_GEOMETRY,
  });

  function ride({ run, from, to }) {
    const [start, end] = [run.calls[from].departure, run.calls[to].arrival];
    return {
      ...service(run),
      ...span(live(run, start), live(run, end), start, end),
      from: halt(run, from),
      to: halt(run, to),
      intermediateStops: halts(run, from + 1, to),
      interlineWithPreviousLeg: false,
      alerts: alerts(run),
    };
  }

  /** It moves along with a late ride, and those times are its scheduled ones too. */
  const walk = (from, to, start, ms, distance, cancelled = undefined) => ({
    mode: "WALK",
    from,
    to,
    ...span(start, start + ms),
    realTime: false,
    distance,
    cancelled,
  });

  function itinerary(legs) {
    const { duration, startTime, endTime } = span(Date.parse(legs[0].startTime), Date.parse(legs.at(-1).endTime));
    const transfers = Math.max(0, legs.filter((leg) => leg.tripId).length - 1);
    return { id: "opaque", duration, startTime, endTime, transfers, legs };
  }

  const match = (stop) => {
    const { stopId, ...place } = station(stop);
    const areas = [{ name: "Talkreis", adminLevel: 6, matched: false, default: true }];
    return { ...place, type: "STOP", id: stopId, tokens: [], areas, score: -10 };
  };

  return { live, alerts, station, halt, halts, route, service, ride, walk, itinerary, match };
}

/**
 * MOTIS as Transitous serves it. A run with `bike` or `wheelchair` set is one whose feed confirms that, and one may have
 * a `routeType`. A stop with `liftIsOut` has no path for a wheelchair. In a world that `isSlow`, a search has found one
 * journey when its time is up.
 */
export async function fakeMotis(world, { mostTravelMinutes = MOST_TRAVEL_MINUTES } = {}) {
  const shape = shapesOf(world);
  const findStop = (id) =>
    id.startsWith(FEED)
      ? world.stops.find((stop) => [FEED + stop.id, `${FEED}${stop.id}:${stop.platform}`].includes(id))
      : refuse(404, 'unknown feed id ""');
  const stopWith = (id) => findStop(id) ?? refuse(404, `Could not find timetable location "${id}"`);
  const matches = (query, stops, usual) =>
    (query.get("type") ?? "STOP").includes("STOP")
      ? stops.slice(0, query.get("numResults") ?? usual).map(shape.match)
      : [];

  function stoptimes(query) {
    const stop = stopWith(query.get("stopId"));
    const arrivals = query.get("arriveBy") === "true";
    const { time, later } = windowOf(query, query.get("direction") ?? (arrivals ? "EARLIER" : "LATER"));
    const timeOf = ({ run, position }) => shape.live(run, run.calls[position][arrivals ? "arrival" : "departure"]);
    const all = world.board(stop.id, -Infinity, { arrivals, modes: modesIn(query.get("mode")) });
    const rows = later ? all.filter((row) => timeOf(row) >= time) : all.filter((row) => timeOf(row) <= time).reverse();
    const { page, cursors } = pageOf(rows, atMost(required(query, "n")), timeOf, time);
    const stops = (run, position) =>
      arrivals ? { previousStops: shape.halts(run, 0, position) } : { nextStops: shape.halts(run, position + 1) };
    const stopTimes = page.map(({ run, position }) => ({
      ...shape.service(run),
      ...(query.get("fetchStops") === "true" && stops(run, position)),
      place: { ...shape.halt(run, position), alerts: shape.alerts(run) },
      pickupDropoffType: run.cancelled ? "NOT_ALLOWED" : "NORMAL",
      tripCancelled: Boolean(run.cancelled),
    }));
    return { stopTimes, place: shape.station(stop), ...cursors };
  }

  /** A stop, or a point with the walk to the nearest stop. */
  function endOf(text, name, seconds) {
    const point = pointIn(text);
    if (!point) return { stop: stopWith(text), place: shape.station(stopWith(text)), ms: 0 };
    const [stop] = world.near(point, (seconds ?? 900) * METRES_A_SECOND);
    const ms = stop ? Math.max(1, Math.ceil(stop.metres / METRES_A_SECOND / 60)) * MINUTE : 0;
    return { stop, place: { name, ...point }, ms };
  }

  /** With a radius, a point stands for every stop within it, at 1.5 m/s as the crow flies. */
  function endsOf(text, name, seconds, radius) {
    const point = pointIn(text);
    if (!point || !radius) return [endOf(text, name, seconds)];
    const ends = world.near(point, Number(radius)).map((stop) => ({ stop, ms: Math.floor(stop.metres / 90) * MINUTE }));
    return (ends.length > 0 ? ends : [{ ms: 0 }]).map((end) => ({ ...end, place: { name, ...point } }));
  }

  function legsOf(rides, from, to, isOnWheels) {
    const isClosed = ({ stop }) => isOnWheels && stop.liftIsOut;
    const legs = rides.map(shape.ride).flatMap((leg, index, all) => {
      const before = all[index - 1];
      return before ? [shape.walk(before.to, leg.from, Date.parse(before.endTime), 2 * MINUTE), leg] : [leg];
    });
    const [first, last] = [legs[0], legs.at(-1)];
    if (from.ms) {
      legs.unshift(
        shape.walk(
          from.place,
          first.from,
          Date.parse(first.startTime) - from.ms,
          from.ms,
          from.stop.metres,
          isClosed(from),
        ),
      );
    }
    if (to.ms) legs.push(shape.walk(last.to, to.place, Date.parse(last.endTime), to.ms, to.stop.metres, isClosed(to)));
    return legs;
  }

  function plan(query) {
    const radius = query.get("radius");
    const origins = endsOf(required(query, "fromPlace"), "START", query.get("maxPreTransitTime"), radius);
    const targets = endsOf(required(query, "toPlace"), "END", query.get("maxPostTransitTime"), radius);
    const [[from], [to]] = [origins, targets];
    const arriveBy = query.get("arriveBy") === "true";
    const { time, later } = windowOf(query, arriveBy ? "EARLIER" : "LATER");
    const options = { modes: modesIn(query.get("transitModes")), maxTransfers: Number(query.get("maxTransfers") ?? 9) };
    const suits = ({ run, from }, index, rides) => {
      const before = rides[index - 1];
      const change = before
        ? shape.live(run, run.calls[from].departure) - shape.live(before.run, before.run.calls[before.to].arrival)
        : Infinity;
      return (
        change >= query.get("minTransferTime") * MINUTE && (run.bike || query.get("requireBikeTransport") !== "true")
      );
    };
    const timeOf = (itinerary) => Date.parse(arriveBy ? itinerary.endTime : itinerary.startTime);
    const between = (from, to) =>
      (from.stop && to.stop ? world.journeys(from.stop.id, to.stop.id, -Infinity, options) : [])
        .filter((rides) => rides.every(suits))
        .map((rides) => shape.itinerary(legsOf(rides, from, to, query.get("pedestrianProfile") === "WHEELCHAIR")));
    const rows = origins
      .flatMap((from) => targets.flatMap((to) => between(from, to)))
      .filter((row) => (later ? timeOf(row) >= time : timeOf(row) <= time))
      .sort((a, b) => (timeOf(a) - timeOf(b)) * (later ? 1 : -1));
    const timeout = Number(query.get("timeout") ?? MOST_SEARCH_SECONDS);
    if (timeout > MOST_SEARCH_SECONDS) refuse(422, `maximum allowed timeout is ${MOST_SEARCH_SECONDS}s`);
    const { page, cursors } = pageOf(rows, world.isSlow ? 1 : atMost(query.get("numItineraries") ?? 5), timeOf, time);
    const ms = from.ms + to.ms;
    const isWalkable = ms > 0 && from.stop && from.stop.id === to.stop?.id && !query.has("pageCursor");
    const direct = isWalkable
      ? [shape.itinerary([shape.walk(from.place, to.place, arriveBy ? time - ms : time, ms)])]
      : [];
    return {
      requestParameters: {},
      debugOutput: { execute_time: world.isSlow ? timeout * 1000 + 40 : 40 },
      from: from.place,
      to: to.place,
      direct,
      itineraries: page,
      ...cursors,
    };
  }

  function oneToAll(query) {
    const from = endOf(required(query, "one"), "START");
    const most = Number(required(query, "maxTravelTime"));
    if (most > mostTravelMinutes) refuse(422, `maxTravelTime too large (${most} > ${mostTravelMinutes})`);
    const { time } = windowOf(query, "LATER");
    if (!from.stop) return { one: from.place, all: [] };
    const options = { modes: modesIn(query.get("transitModes")), maxTransfers: Number(query.get("maxTransfers") ?? 9) };
    const rowOf = (rides) => {
      const place = shape.halt(rides.at(-1).run, rides.at(-1).to);
      return { place, duration: (Date.parse(place.arrival) - time) / MINUTE, k: rides.length };
    };
    const quickest = (stop) =>
      world
        .journeys(from.stop.id, stop.id, time + from.ms, options)
        .map(rowOf)
        .sort((a, b) => a.duration - b.duration || a.k - b.k)
        .slice(0, 1);
    const rows = [
      { place: shape.station(from.stop), duration: from.ms / MINUTE, k: 0 },
      ...world.stops.flatMap(quickest),
    ];
    return { one: from.place, all: rows.filter(({ duration }) => duration <= most) };
  }

  const endpoints = {
    "/api/v1/geocode": (query) => matches(query, world.named(required(query, "text")), 10),
    "/api/v1/reverse-geocode": (query) => matches(query, world.near(pointIn(required(query, "place")), 500), 5),
    "/api/v6/map/stops"(query) {
      const [min, max] = ["min", "max"].map((name) => pointIn(required(query, name)));
      const isInside = (stop, axis) => (stop[axis] - min[axis]) * (stop[axis] - max[axis]) <= 0;
      return world.stops.filter((stop) => isInside(stop, "lat") && isInside(stop, "lon")).map(shape.station);
    },
    "/api/v6/stop"(query) {
      const stop = findStop(query.get("stopId")) ?? refuse(400, "either stopId or center with radius must be provided");
      const runs = world.runs.filter((run) => run.calls.some((call) => call.stop.id === stop.id));
      const stopId = query.get("stopId");
      return {
        place: { ...shape.station(stop), stopId, parentId: stopId === FEED + stop.id ? undefined : FEED + stop.id },
        routes: [...new Map(runs.map((run) => [run.line, shape.route(run)])).values()],
      };
    },
    "/api/v6/trip"(query) {
      const run = world.run(required(query, "tripId").split(FEED)[1]) ?? refuse(404, "trip not found");
      return shape.itinerary([shape.ride({ run, from: 0, to: run.calls.length - 1 })]);
    },
    "/api/v6/stoptimes": stoptimes,
    "/api/v6/plan": plan,
    "/api/v6/one-to-all": oneToAll,
  };

  return startFake(({ method, path, query, headers }) => {
    if ((headers["user-agent"] ?? "node") === "node") return { status: 403, body: "Set a User-Agent." };
    if (method !== "GET" || !endpoints[path]) return { status: 404, body: "Not found" };
    try {
      return { body: endpoints[path](query) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { status: error.status, body: { error: error.message } };
    }
  });
}
