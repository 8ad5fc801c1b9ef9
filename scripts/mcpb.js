// Builds the desktop extension, as the file that is named or else beside package.json, and prints its path.
import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { manifestOf } from "./mcpb-manifest.js";
import { installMissing, root, shippedPackages } from "./project.js";

installMissing();
const { packExtension } = await import("@anthropic-ai/mcpb");
const { Client } = await import("@modelcontextprotocol/client");
const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
const { bundle } = await import("./bundle.js");

const readJson = async (name) => JSON.parse(await readFile(join(root, name), "utf8"));
const [project, entry] = await Promise.all(["package.json", "server.json"].map(readJson));
const outputPath = resolve(process.argv[2] ?? join(root, `${project.name}-${project.version}.mcpb`));

const scratch = await mkdtemp(join(tmpdir(), "perron-mcpb-"));
try {
  const extensionPath = join(scratch, "extension");
  const command = await bundle(join(extensionPath, dirname(project.bin.perron)));
  for (const path of ["LICENSE", ...shippedPackages()]) {
    await cp(join(root, path), join(extensionPath, path), { recursive: true });
  }
  const manifest = manifestOf(project, entry, await toolsOf(command));
  await writeFile(join(extensionPath, "manifest.json"), JSON.stringify(manifest, null, 2));
  if (!(await packExtension({ extensionPath, outputPath, silent: true })))
    throw new Error("The extension could not be packed.");
  console.log(outputPath);
} finally {
  await rm(scratch, { recursive: true, force: true });
}

async function toolsOf(command) {
  const client = new Client({ name: "perron-build", version: project.version });
  const args = [command, "--sources", "feeds", "--data-dir", join(scratch, "data")];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: "ignore" }));
  return (await client.listTools().finally(() => client.close())).tools;
}
