import { execFile } from "node:child_process";
import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished } from "vitest";
import { linksOn, newBuyer } from "../support/buyer.ts";

/** As in a new shell: without the developer's settings, or what `npm run` says about this checkout. */
export const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(PERRON_|npm_(?!config_)|npm_config_\w*prefix$)/.test(name)),
);

/** An empty folder outside the checkout, for this test. */
export async function elsewhere(): Promise<string> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), "perron-install-")));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

/** Gives the last line that it prints. */
export async function npm(cwd: string, ...args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)("npm", args, { cwd, env });
  return stdout.trim().split("\n").at(-1);
}

/** A ticket needs all that is installed beside the bundle: the database driver, the PDF writer and its font. */
export async function expectTicketFrom(checkoutUrl: string): Promise<void> {
  const buyer = newBuyer();
  const booking = await buyer.buy(checkoutUrl);
  const ticket = await buyer.open(linksOn(booking).find((link) => link.includes("/tickets/")));
  expect(ticket.headers.get("content-type")).toBe("application/pdf");
  expect(ticket.html).toMatch(/^%PDF-.*DejaVuSans.*%%EOF\s*$/s);
}
