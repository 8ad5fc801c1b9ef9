import { join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { getToolUiResourceUri, RESOURCE_MIME_TYPE } from "@modelcontextprotocol/ext-apps/app-bridge";
import { buildSync } from "esbuild";
import { expect, onTestFinished } from "vitest";
import { root } from "../../scripts/project.js";

const HOST = buildSync({
  entryPoints: [join(root, "test/browser/view-host.js")],
  bundle: true,
  minify: true,
  write: false,
});
const CAPABILITIES = { serverTools: {}, openLinks: {}, updateModelContext: { text: {} } };

/** Finds a tool's view as a host does, and shows it in the test host. Any request or script error fails the test. */
export async function stage(page, perron, tool, { context = {}, capabilities = CAPABILITIES } = {}) {
  const { tools } = await perron.client.listTools();
  const uri = getToolUiResourceUri(tools.find(({ name }) => name === tool));
  const [{ text: html, mimeType }] = (await perron.client.readResource({ uri })).contents;
  expect(mimeType).toBe(RESOURCE_MIME_TYPE);

  const faults = [];
  page.on("request", (request) => faults.push(request.url()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  onTestFinished(() => expect(faults).toEqual([]));

  /** `alter` changes the arguments of the view's own calls on their way to the server. */
  const server = { calls: [], alter: (args) => args };
  await page.exposeFunction("callTool", ({ name, arguments: args }) => {
    server.calls.push({ name, args });
    return perron.call(name, server.alter(args));
  });
  await page.setContent(
    '<!doctype html><html lang="en"><title>Host</title><meta name="viewport" content="width=device-width"><body style="margin:0">',
  );
  await page.addScriptTag({ content: HOST.outputFiles[0].text });
  await page.evaluate((parts) => window.mount(parts), {
    html,
    context: { theme: "light", locale: "en-GB", ...context },
    capabilities,
  });
  const view = page.frames()[1];
  const text = () => view.locator("main").innerText();

  /** Calls the tool as a model would, and hands the view its arguments and result. */
  async function show(args, tampered = (result) => result) {
    const result = await perron.call(tool, args);
    await page.evaluate(
      async ([args, result]) => {
        await window.host.bridge.sendToolInput({ arguments: args });
        await window.host.bridge.sendToolResult(result);
        // Messages arrive in order, so by its answer the view has drawn.
        await window.host.bridge.request({ method: "ping" });
      },
      [args, tampered(result)],
    );
    return result.structuredContent;
  }

  const setContext = (changed) =>
    page.evaluate(async (changed) => {
      await window.host.bridge.sendHostContextChange(changed);
      await window.host.bridge.request({ method: "ping" });
    }, changed);

  async function tabAndEnter() {
    await page.keyboard.press("Tab");
    // The frame is another process, which gets the focus a moment later.
    await view.locator(":focus").waitFor();
    await page.keyboard.press("Enter");
  }

  /** Light on a desktop and dark on a phone: fails on a serious axe finding or sideways scrolling. */
  async function inspect(name) {
    const looks = [
      ["light", 720],
      ["dark", 375],
      ...(process.env.SCREENSHOTS
        ? [
            ["dark", 720],
            ["light", 375],
          ]
        : []),
    ];
    for (const [theme, width] of looks) {
      await page.setViewportSize({ width, height: 1600 });
      await setContext({ theme });
      const fit = () =>
        view.evaluate(() => [
          document.documentElement.scrollWidth,
          Math.abs(innerHeight - document.body.offsetHeight) <= 1,
        ]);
      await expect.poll(fit, { message: name, timeout: 10_000 }).toEqual([width, true]);
      if (process.env.SCREENSHOTS)
        await page
          .locator("iframe")
          .screenshot({ path: join(process.env.SCREENSHOTS, `view-${name}-${theme}-${width}.png`) });
      const { violations, passes } = await new AxeBuilder({ page }).options({ resultTypes: ["violations"] }).analyze();
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      expect(
        serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        `${name}, ${theme}`,
      ).toEqual([]);
      // The host has no text, so this shows that axe got into the frame.
      expect(passes.map(({ id }) => id)).toContain("color-contrast");
    }
  }
  return { view, text, show, setContext, tabAndEnter, inspect, server };
}
