import type { Departure } from "../../shapes/schemas.ts";
import { button, dotted, el } from "./dom.ts";
import { clockOf, dateTimeText, durationText } from "./formats.ts";
import { alertsOf, failure, framed, notesOf, placeholder } from "./frame.ts";
import type { View } from "./host.ts";
import { words } from "./language.ts";
import { keepFresh, type LiveBoard } from "./refresh.ts";
import type { BoardReply } from "./replies.ts";
import { lineBadge, momentOf, platformOf, serviceText, statusTag } from "./service.ts";

const COUNTDOWN_MINUTES = 60;

export const boardView: View<BoardReply> = (first, host) => {
  const board = keepFresh(first, host);
  return () => {
    const { reply } = board;
    const kicker = dotted(reply.arrivals ? words.arrivals : words.departures, dateTimeText(reply.time));
    const rows = reply.departures.map((departure) => rowOf(departure, board));
    return framed(
      reply,
      { kicker, title: reply.stop.name, aside: freshnessOf(board) },
      board.failure !== undefined && failure(words.refreshFailed(clockOf(reply.now)), board.failure),
      rows.length > 0 ? el("ol", "board", rows) : placeholder(words.nothingFound),
      alertsOf(reply.alerts),
    );
  };
};

const freshnessOf = ({ reply: { now }, isFresh, isBusy, isPaused, refresh }: LiveBoard) =>
  el(
    "div",
    "freshness",
    el("span", {}, dotted(words.updated(isFresh ? clockOf(now) : dateTimeText(now)), isPaused && words.paused)),
    refresh && button({ id: "refresh" }, isBusy, refresh, words.refresh),
  );

function rowOf(departure: Departure, { reply, isFresh, failure }: LiveBoard) {
  const { status, in_minutes: minutes, from, towards, stop } = departure;
  const isCancelled = status === "cancelled";
  const countsDown = isFresh && failure === undefined && !isCancelled && minutes >= 0 && minutes <= COUNTDOWN_MINUTES;
  const direction = reply.arrivals && from ? words.from(from) : towards && (reply.arrivals ? `→ ${towards}` : towards);
  return el(
    "li",
    isCancelled ? "cancelled" : "",
    momentOf(departure, reply.time, isCancelled),
    lineBadge(departure),
    el(
      "div",
      "service",
      el("p", "towards", direction),
      el("p", "quiet", dotted(serviceText(departure), stop?.name, countsDown && words.within(durationText(minutes)))),
      notesOf(departure.notes),
    ),
    el("div", "state", statusTag(status, departure), platformOf(departure)),
  );
}
