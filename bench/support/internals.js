export { importFeed } from "../../src/gtfs/import-feed.ts";
export { stringAt } from "../../src/gtfs/strings.ts";
export { serviceDayStart } from "../../src/model/time.ts";
export { joinNetwork } from "../../src/router/network.ts";
export { Router } from "../../src/router/router.ts";
export { FORBIDDEN, runsOn } from "../../src/router/timetable.ts";
export { feedsSource } from "../../src/sources/feeds/source.ts";
