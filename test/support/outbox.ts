import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { simpleParser } from "mailparser";
import { type Launch, runPerron } from "./perron.ts";
import { scratchFolder } from "./scratch.ts";

/** An order's mail in the outbox, parsed, as its operator gets it. Empty if there is none. */
export async function mailOf(reference: string, { args = [], ...launch }: Launch) {
  const folder = scratchFolder();
  await runPerron(["orders", "mail", reference, folder, ...args], launch);
  return Promise.all(readdirSync(folder).map((name) => simpleParser(readFileSync(join(folder, name)))));
}
