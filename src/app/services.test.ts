import { expect, test } from "vitest";
import { formationService } from "./services.ts";
import { readSettings } from "./settings.ts";

const ELSEWHERE = { PERRON_OJP_URL: "https://ojp.example" };

test.each([
  [{}, "ojp"],
  [{ PERRON_OJP_URL: "https://api.opentransportdata.swiss/ojp21" }, "ojp"],
  [ELSEWHERE, undefined],
  [{ ...ELSEWHERE, PERRON_SWISS_FORMATION_KEY: "own" }, "own"],
  [{ ...ELSEWHERE, PERRON_SWISS_FORMATION_URL: "https://coaches.example" }, "ojp"],
])("with %j, the formation service gets the key %s", (env, key) => {
  expect(formationService(readSettings({ PERRON_OJP_KEY: "ojp", ...env }))?.key).toBe(key);
});
