const ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
const CATEGORIES = { regional: "RE", tram: "T", bus: "B" };
export const PT_MODES = { regional: "rail", tram: "tram", bus: "bus" };

export const tag = (name, ...children) => `<${name}>${children.flat().filter(Boolean).join("")}</${name}>`;
const escaped = (value) => String(value).replace(/[&<>]/g, (char) => ESCAPES[char]);
const text = (name, value) => tag(name, `<Text xml:lang="de">${escaped(value)}</Text>`);
const iso = (time) => new Date(time).toISOString().replace(".000", "");
const geo = ({ lat, lon }) => tag("GeoPosition", tag("siri:Longitude", `${lon}`), tag("siri:Latitude", `${lat}`));

export const sloid = (stop) => `ch:1:sloid:${Number(stop.id.slice(2))}`;
const quayRef = (stop) => tag("siri:StopPointRef", `${sloid(stop)}:1:${stop.platform}`);
export const journeyRef = (run) => `ch:1:sjyid:100001:${run.id}`;
export const operatingDay = (run) => iso(run.calls[0].departure + 3_600_000).slice(0, 10);

export function reply(kind, ...content) {
  const stamp = tag("siri:ResponseTimestamp", iso(Date.now()));
  const delivery = tag("siri:ServiceDelivery", stamp, tag(`OJP${kind}Delivery`, stamp, ...content));
  const namespaces = 'xmlns:siri="http://www.siri.org.uk/siri" xmlns="http://www.vdv.de/ojp"';
  const body = `<?xml version="1.0" encoding="utf-8"?><OJP ${namespaces} version="2.0">${tag("OJPResponse", delivery)}</OJP>`;
  return { headers: { "content-type": "application/xml" }, body };
}

export const problem = (kind, type) => reply(kind, tag("ErrorCondition", tag(`${kind}ProblemType`, type)));

export function stopPlace(stop) {
  const station = tag("StopPlace", tag("StopPlaceRef", stop.id), text("StopPlaceName", stop.name));
  return tag("Place", station, text("Name", stop.name), geo(stop));
}

function stopPoint(stop) {
  const quay = tag("StopPoint", quayRef(stop), text("StopPointName", stop.name), tag("ParentRef", stop.id));
  return tag("Place", quay, text("Name", stop.name), geo(stop));
}

function situation(run) {
  const content = tag("siri:TextualContent", tag("siri:SummaryContent", tag("siri:SummaryText", escaped(run.alert))));
  const action = tag("siri:PublishingAction", tag("siri:PassengerInformationAction", content));
  return tag("PtSituation", tag("siri:SituationNumber", `sx-${run.id}`), tag("siri:PublishingActions", action));
}

export function context(kind, world, runs) {
  const places = tag("Places", world.stops.map(stopPlace), world.stops.map(stopPoint));
  const situations = [...new Set(runs)].filter((run) => run.alert).map(situation);
  return tag(`${kind}ResponseContext`, places, tag("Situations", situations));
}

export function call(world, run, position) {
  const { stop, arrival, departure } = run.calls[position];
  const moment = (name, planned) => {
    const expected = planned && world.expected(run, planned);
    return planned && tag(name, tag("TimetabledTime", iso(planned)), expected && tag("EstimatedTime", iso(expected)));
  };
  return [
    quayRef(stop),
    text("StopPointName", stop.name),
    text("PlannedQuay", stop.platform),
    moment("ServiceArrival", arrival),
    moment("ServiceDeparture", departure),
    tag("Order", `${position + 1}`),
    run.cancelled && tag("NotServicedStop", "true"),
  ];
}

export function service(run) {
  return tag(
    "Service",
    tag("OperatingDayRef", operatingDay(run)),
    tag("JourneyRef", journeyRef(run)),
    tag("Mode", tag("PtMode", PT_MODES[run.mode])),
    tag("ProductCategory", text("ShortName", CATEGORIES[run.mode])),
    text("PublishedServiceName", run.line.replace(" ", "")),
    run.number && tag("TrainNumber", run.number),
    text("OriginText", run.calls[0].stop.name),
    tag("siri:OperatorRef", run.mode === "regional" ? "11" : "827"),
    text("DestinationText", run.towards),
    run.cancelled && tag("Cancelled", "true"),
    run.undefinedDelay && tag("UndefinedDelay", "true"),
    run.alert && tag("SituationFullRefs", tag("SituationFullRef", tag("siri:SituationNumber", `sx-${run.id}`))),
  );
}

/** An end of a walk is a stop of the world, or a bare position. */
function walk(kind, from, to, minutes) {
  const end = (name, place) => tag(name, place.id ? quayRef(place) : geo(place), text("Name", place.name ?? "Punkt"));
  const ends = [end("LegStart", from), end("LegEnd", to)];
  const how =
    kind === "TransferLeg"
      ? [tag("TransferType", "walk"), ...ends]
      : [...ends, tag("Service", tag("PersonalMode", "foot"))];
  return tag(kind, how, tag("Duration", `PT${minutes}M`));
}

/** `origin` and `destination` are `{ stop, position, minutes }`, with a position only if one has to walk. */
export function tripResult(world, rides, origin, destination) {
  const legs = rides.flatMap(({ run, from, to }, index) => {
    const { stop } = run.calls[from];
    const between = run.calls.slice(from + 1, to).map((_, n) => tag("LegIntermediate", call(world, run, from + 1 + n)));
    const [board, alight] = [tag("LegBoard", call(world, run, from)), tag("LegAlight", call(world, run, to))];
    return [index > 0 && walk("TransferLeg", stop, stop, 2), tag("TimedLeg", board, between, alight, service(run))];
  });
  const all = [
    origin.position && walk("ContinuousLeg", origin.position, origin.stop, origin.minutes),
    ...legs,
    destination.position && walk("ContinuousLeg", destination.stop, destination.position, destination.minutes),
  ];
  const start = rides[0].run.calls[rides[0].from].departure - origin.minutes * 60_000;
  const wrapped = all.filter(Boolean).map((leg) => tag("Leg", leg));
  return tag("TripResult", tag("Trip", tag("StartTime", iso(start)), wrapped));
}
