import { Readable } from "node:stream";
import { afterEach, expect, test, vi } from "vitest";
import { createProgram } from "./program.ts";

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

/** Runs in this process, where the default sources can be on: the command asks none of them. */
async function connect(args, typed) {
  for (const name of Object.keys(process.env).filter((name) => name.startsWith("PERRON_"))) vi.stubEnv(name, "");
  const isTTY = typed !== undefined;
  vi.spyOn(process, "stdin", "get").mockReturnValue(Object.assign(Readable.from([typed ?? ""]), { isTTY }));
  vi.spyOn(process, "stderr", "get").mockReturnValue({ isTTY, write() {}, on() {} });
  const [out, said] = ["log", "error"].map((name) => vi.spyOn(console, name).mockImplementation(() => {}));
  await createProgram().parseAsync(["connect", "claude", ...args], { from: "user" });
  const contact = JSON.parse(out.mock.calls.join("")).mcpServers.perron.env?.PERRON_CONTACT;
  return { contact, isWarned: /has none.*--contact/.test(said.mock.calls.join()) };
}

test.each([
  [[], undefined, undefined, true],
  [["--contact", "https://rail.example"], undefined, "https://rail.example", false],
  [["--demo"], "ops@rail.example\n", undefined, false],
  [[], "me (at) home\nops@rail.example\n", "ops@rail.example", false],
  [[], "\n", undefined, true],
  [[], "", undefined, true],
])("connect %j, with %j typed, gives the contact %s", async (args, typed, contact, isWarned) => {
  expect(await connect(args, typed)).toEqual({ contact, isWarned });
});
