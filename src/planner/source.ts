import { quoted } from "../lib/text.ts";
import { PerronError } from "../model/errors.ts";
import type { Clock } from "../model/time.ts";
import type { Trip, TripRef } from "../model/trip.ts";
import type { RequestContext } from "../ports/context.ts";
import type { Answer } from "../ports/reply.ts";
import type { Source } from "../ports/source.ts";
import { type Atlas, atlasOf, type View, withLive } from "./atlas.ts";
import { board } from "./boards/board.ts";
import { findTrips, linesAt } from "./boards/lines.ts";
import { onwardRuns } from "./boards/onward.ts";
import type { Catalogue, Holdings } from "./catalogue.ts";
import { answerFrom, covers, feedsAt, statusOfFeeds } from "./coverage.ts";
import { approachesTo } from "./journeys/access.ts";
import { changeTimeOf } from "./journeys/change-time.ts";
import { plan } from "./journeys/plan.ts";
import { reach } from "./journeys/reach.ts";
import { feedsOf, readRun, runOf, SOURCE, tripOf } from "./runs.ts";
import { inThreadSearcher, type SearcherFor } from "./searcher.ts";

export interface FeedsParts {
  catalogue: Catalogue;
  clock: Clock;
  /** Called for each new set of feeds. Without it, searches run in this thread. */
  searchers?: () => SearcherFor;
}

/** The embedded planner: answers from the GTFS feeds on this machine. */
export function feedsSource({ catalogue, clock, searchers = () => inThreadSearcher }: FeedsParts): Source {
  const atlases = new WeakMap<Holdings, Atlas>();

  async function atlas(): Promise<Atlas> {
    const holdings = await catalogue.current();
    if (!atlases.has(holdings)) atlases.set(holdings, atlasOf(holdings, clock, searchers()));
    return atlases.get(holdings)!;
  }

  async function viewFor({ language }: RequestContext): Promise<View> {
    const view = { ...(await atlas()), language, live: [] };
    if (view.feeds.length > 0) return view;
    throw new PerronError(
      "NOT_COVERED",
      view.problems.join(" ") ||
        "No timetable has been added. Add a GTFS feed with `perron feeds add FILE_OR_URL`, or find one with `perron feeds search`.",
    );
  }

  return {
    name: SOURCE,
    owns: async (place) => (await atlas()).places.stopsOf(place).length > 0,
    async coverage(place, time) {
      const view = { ...(await atlas()), language: undefined, live: [] };
      const feeds = feedsAt(view, approachesTo(view, place)).filter((feed) => covers(feed, time));
      return feeds.length === 0 ? "none" : feeds.some(({ realtime }) => realtime?.length) ? "live" : "timetable";
    },
    place: async (id, { language }) => (await atlas()).places.byId(id, language),
    async findPlaces(query, context) {
      const view = await viewFor(context);
      const matches = view.places
        .find(query, view.language)
        .map((match) =>
          query.withLines ? { ...match, place: { ...match.place, lines: linesAt(view, match.place) } } : match,
        );
      return answerFrom(view, view.feeds, matches);
    },
    plan: async (query, context) => plan(await viewFor(context), query, context),
    plansVia: () => true,
    reach: async (query, context) => reach(await viewFor(context), query, context),
    board: async (query, context) => board(await viewFor(context), query),
    trip: async (ref, context) => trip(await viewFor(context), ref),
    findTrips: async (query, context) => findTrips(await viewFor(context), query),
    async changeTime(before, after, context) {
      const view = await viewFor(context);
      if (before.ref.source !== SOURCE || after.ref.source !== SOURCE) return undefined;
      return changeTimeOf(await withLive(view, feedsOf(view, [before.ref, after.ref])), before, after);
    },
    status: async () => statusOfFeeds(await atlas(), clock()),
  };
}

async function trip(planned: View, ref: TripRef): Promise<Answer<Trip | undefined>> {
  const view = await withLive(planned, feedsOf(planned, [ref]));
  const run = runOf(view, ref);
  if (!run) return answerFrom(view, view.feeds, undefined);
  const answer = answerFrom(view, [view.feeds[run.feed]!], tripOf(view, run));
  const sequels = onwardRuns(view, run).map((next) => {
    const { line, number = "", towards = "" } = readRun(view, next).service(0);
    return `From its last stop here, the vehicle continues as ${quoted(`${line} ${number}`)} towards ${quoted(towards)}.`;
  });
  return { ...answer, notes: [...(answer.notes ?? []), ...sequels] };
}
