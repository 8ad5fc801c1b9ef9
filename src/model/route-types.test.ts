import { expect, test } from "vitest";
import { modeOfType, tripMode } from "./route-types.ts";

test.each([
  [2, "ICE 10", "", "high_speed"],
  [2, "", "RE 4711", "regional"],
  [100, "S5", "", "suburban"],
  [2, "Rhine Valley", "123", "rail"],
  [103, "EN", "", "night"],
  [106, "S 1", "", "regional"],
  [102, "RB 20", "", "regional"],
  [3, "S5", "", "bus"],
  [200, "", "", "coach"],
  [401, "", "", "metro"],
  [800, "", "", "bus"],
  [900, "", "", "tram"],
  [1400, "", "", "cable"],
  [1100, "", "", "other"],
])("type %i named %j, %j is %s", (type, route, trip, mode) => {
  expect(tripMode(modeOfType(type), route, trip)).toBe(mode);
});
