import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { getMcpConfigForManifest, unpackExtension, validateManifest } from "@anthropic-ai/mcpb";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { root } from "../../scripts/project.js";
import { elsewhere, expectTicketFrom, npm } from "./support.ts";

test("the desktop extension, unpacked and started as its manifest says, runs through to a ticket", async () => {
  const folder = await elsewhere();
  const extensionPath = join(folder, "Desktop Extensions", "perron");
  const mcpbPath = await npm(root, "run", "build:mcpb", "--", join(folder, "perron.mcpb"));
  expect(await unpackExtension({ mcpbPath, outputDir: extensionPath, silent: true })).toBe(true);
  expect(validateManifest(join(extensionPath, "manifest.json"))).toBe(true);
  const manifest = JSON.parse(await readFile(join(extensionPath, "manifest.json"), "utf8"));

  async function start(userConfig) {
    const host = { manifest, extensionPath, systemDirs: {}, pathSeparator: "/", userConfig };
    const { command, args, env } = await getMcpConfigForManifest(host);
    const client = new Client({ name: "desktop", version: "1" });
    const local = { HOME: folder, PERRON_SOURCES: "feeds" };
    await client.connect(new StdioClientTransport({ command, args, env: { ...env, ...local }, cwd: folder }));
    onTestFinished(() => client.close());
    return client;
  }

  const untouched = await start({});
  expect((await untouched.listTools()).tools).toMatchObject(manifest.tools);
  expect(manifest.tools.map(({ name }) => name)).toContain("plan_journey");

  const demo = await start({ demo: true, data_dir: join(folder, "data"), home: "Zürich HB", work: "Bern" });
  const ask = async (name, args) => (await demo.callTool({ name, arguments: args })).structuredContent;
  const { offers } = await ask("get_offers", { from: "home", to: "work", time: "tomorrow 08:00" });
  await expectTicketFrom((await ask("start_checkout", { offer_id: offers[0].id })).checkout_url);
});
