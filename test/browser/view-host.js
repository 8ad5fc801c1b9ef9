// Runs in the browser: a host of MCP Apps. The test gives it `callTool`, which leads to the server.
import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

/** What the specification has a host enforce on a view that asks for no domain. */
const POLICY =
  "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; " +
  "img-src 'self' data:; media-src 'self' data:; connect-src 'none'";

window.host = { links: [], toldModel: [], refusesLinks: false };

window.mount = async ({ html, context, capabilities }) => {
  const frame = document.createElement("iframe");
  frame.title = "View";
  frame.sandbox = "allow-scripts";
  frame.style = "display:block;width:100%;border:0";
  document.body.append(frame);

  const bridge = new AppBridge(null, { name: "test host", version: "1" }, capabilities, { hostContext: context });
  bridge.oncalltool = (params) => window.callTool(params);
  bridge.onopenlink = async ({ url }) => {
    if (window.host.refusesLinks) return { isError: true };
    window.host.links.push(url);
    return {};
  };
  bridge.onupdatemodelcontext = async ({ content }) => {
    window.host.toldModel.push(content[0].text);
    return {};
  };
  bridge.addEventListener("sizechange", ({ height }) => {
    frame.style.height = `${height}px`;
  });
  const initialized = new Promise((resolve) => bridge.addEventListener("initialized", resolve));
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html.replace("<meta", `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><meta`);
  await initialized;
  window.host.bridge = bridge;
};
