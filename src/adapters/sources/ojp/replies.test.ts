import { expect, test } from "vitest";
import { readBoard } from "./board.ts";
import { deliveryOf } from "./client.ts";
import { readJourneys } from "./read-journeys.ts";
import { toSituation } from "./read-situations.ts";
import { parseReply } from "./xml.ts";

const reply = (content) =>
  `<OJP><OJPResponse><ServiceDelivery><OJPStopEventDelivery>${content}</OJPStopEventDelivery></ServiceDelivery></OJPResponse></OJP>`;
const read = (xml) => readBoard(deliveryOf(xml, "StopEvent"), false);
const row = ({
  call = "",
  onward = "",
  time = "2027-02-01T08:00:00Z",
  mode = "rail",
} = {}) => `<StopEventResult><StopEvent>
  <ThisCall><CallAtStop><StopPointRef>ch:1:sloid:10:4:7</StopPointRef>
    <StopPointName><Text>Z&#252;rich &amp; &lt;b&gt;See</Text></StopPointName>${call}
    <ServiceDeparture><TimetabledTime>${time}</TimetabledTime></ServiceDeparture></CallAtStop></ThisCall>${onward}
  <Service><OperatingDayRef>2027-02-01</OperatingDayRef><JourneyRef>j</JourneyRef><Mode><PtMode>${mode}</PtMode></Mode>
    <PublishedServiceName><Text>007</Text></PublishedServiceName><DestinationText><Text>Chur</Text></DestinationText>
  </Service></StopEvent></StopEventResult>`;

test.each([
  ["8", "8D-F", undefined],
  ["43/44", "44", undefined],
  ["7", "4", "7"],
  ["1", "12", "1"],
  ["A", "C", "A"],
])("platform %s becoming %s", (planned, estimated, plannedPlatform) => {
  const call = `<PlannedQuay><Text>${planned}</Text></PlannedQuay><EstimatedQuay><Text>${estimated}</Text></EstimatedQuay>`;
  const found = read(reply(row({ call }))).rows[0].entry.call;
  expect([found.platform, found.plannedPlatform]).toEqual([estimated, plannedPlatform]);
});

test("keeps the readable rows, as plain text and whatever their mode", () => {
  const { rows, unreadable } = read(reply(row({ time: "2027-02-01T08:00:00" }) + row({ mode: "zeppelin" })));
  expect(unreadable).toBe(1);
  expect(rows[0].entry).toMatchObject({ line: "007", mode: "other" });
  expect(rows[0].entry.call.stop).toMatchObject({ name: "Zürich & See", stationId: "ojp:8500010", uic: "8500010" });
});

test("a walk to a town that has no position keeps its journey", () => {
  const ContinuousLeg = {
    LegStart: { StopPointRef: "8507000", Name: "Bern" },
    LegEnd: parseReply("<OJP><GeoPosition/><Name><Text>Köniz</Text></Name></OJP>").OJP,
    Duration: "PT9M",
  };
  const { rows } = readJourneys({
    TripResult: { Trip: { StartTime: "2027-02-01T08:00:00Z", Leg: { ContinuousLeg } } },
  });
  expect(rows[0].legs[0].to.stop).toMatchObject({ name: "Köniz", kind: "city" });
});

test("a situation reads as plain words, and says if it is one of no service", () => {
  const Summary = "<p>Gr&egrave;ve</p><p>Pas de trains</p>";
  const Consequences = { Consequence: { Condition: "noService" } };
  expect(toSituation({ SituationNumber: "1", Summary, Consequences }, "").alert).toEqual({
    title: "Grève. Pas de trains",
    effect: "no_service",
  });
});

test("a run cut short does not reach the stop on its sign", () => {
  const onward = `<OnwardCall><CallAtStop><StopPointName>Sargans</StopPointName></CallAtStop></OnwardCall>
    <OnwardCall><CallAtStop><StopPointName>Chur</StopPointName><NotServicedStop>true</NotServicedStop></CallAtStop></OnwardCall>`;
  expect(read(reply(row({ onward }))).rows[0].reaches).toEqual(["Sargans"]);
});

test.each([
  ["a document type", `<!DOCTYPE OJP [<!ENTITY a "b">]>${reply(row())}`],
  ["half a reply", reply(row() + row()).slice(0, -200)],
  ["another kind of delivery", reply("").replaceAll("StopEvent", "Trip")],
  ["a failed status", reply("<Status>false</Status>")],
  [
    "an unknown problem",
    reply("<ErrorCondition><StopEventProblemType>STOPEVENT_OTHER</StopEventProblemType></ErrorCondition>"),
  ],
  ["only unreadable rows", reply(row({ time: "soon" }))],
])("%s does not pass for an empty board", (_, xml) => {
  expect(() => read(xml)).toThrow();
});

test("a reply is read by local names, with lists, entities and verbatim text", () => {
  const xml = `<?xml version="1.0"?><o:OJP a="1"><A>1</A><A> 02 </A><A/><s:B>&uuml;<!-- c -->&amp;lt;</s:B>
    <C><![CDATA[&amp;<b>]]></C></o:OJP>`;
  expect(parseReply(xml)).toStrictEqual({ OJP: { A: ["1", "02", ""], B: "ü&lt;", C: "&amp;<b>" } });
});

test.each([
  ["an open comment", "<!--"],
  ["open verbatim text", "<![CDATA["],
  ["an open instruction", "<?x"],
  ["an open attribute", '<A b="'],
  ["an open element", "<A>"],
  ["a stray end", "</A>"],
  ["elements nested too deeply", "<A>".repeat(100) + "</A>".repeat(100)],
  ["a name that reaches a prototype", "<__proto__><A>1</A></__proto__>"],
])("%s between two rows does not pass for a shorter board", (_, flaw) => {
  expect(read(reply(row() + row())).rows).toHaveLength(2);
  expect(() => read(reply(row() + flaw + row()))).toThrow();
});

const situation = (summary, scope = "stopPoint", end = "2027-02-01T22:00:00Z") =>
  `<StopEventResponseContext><Situations><PtSituation><SituationNumber>1</SituationNumber><ScopeType>${scope}</ScopeType>
    <ValidityPeriod><EndTime>${end}</EndTime></ValidityPeriod><Summary>${summary}</Summary>
  </PtSituation></Situations></StopEventResponseContext>`;
const atChur = (context, code = "NO_DATA") =>
  read(reply(context + row({ call: `<NameSuffix>${code}</NameSuffix>` }).replace(/Z&#252;rich.*?See/, "Chur"))).rows[0]
    .entry;

test.each([
  [["The Chur stop is closed."], ["Chur"]],
  [["The Chur stop is closed.", "line"], undefined],
  [["The Chur stop is closed.", "stopPoint", "2027-02-01T07:00:00Z"], undefined],
  [["The Haldenstein bei Chur and Maladers b. Chur stops are closed."], undefined],
  [["The Chur West, Chur, Post and Churwalden stops are closed."], undefined],
])("the notice %j, linked to no ride, is about %j", (notice, stops) => {
  expect(atChur(situation(...notice)).alerts?.[0].stops).toEqual(stops);
  expect(atChur(situation(...notice)).alerts?.length).toBe(stops?.length);
});

test("a stop that is closed by night has no notice by day", () => {
  const nights = (start) =>
    situation("The Chur stop is closed.", "stopPoint", "2027-02-01T04:00:00Z").replace(
      "<Summary>",
      `<ValidityPeriod><StartTime>${start}</StartTime><EndTime>2027-02-02T04:00:00Z</EndTime></ValidityPeriod><Summary>`,
    );
  expect(atChur(nights("2027-02-01T21:00:00Z")).alerts).toBeUndefined();
  expect(atChur(nights("2027-02-01T05:00:00Z")).alerts).toHaveLength(1);
});

test("a stop without access is named, and a broken lift leaves access unknown", () => {
  expect(atChur("", "ALTERNATIVE_TRANSPORT")).toMatchObject({
    wheelchair: "no",
    barriers: [{ stop: "Chur", hasAlternative: true }],
  });
  const level = "PLATFORM_ACCESS_WITHOUT_ASSISTANCE";
  expect(atChur("", level).wheelchair).toBe("yes");
  expect(atChur(situation("The lift at Chur is broken."), level).wheelchair).toBe("unknown");
});
