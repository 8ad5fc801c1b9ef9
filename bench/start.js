import { median, printTable, timed, verdict } from "./support/figures.js";
import { command, connect, freshSettings } from "./support/perron.js";
import { bundled } from "./support/workshop.js";

const ROUNDS = 21;
const AIM_RATIO = 1.15;

const env = freshSettings();

async function start(args) {
  const { result, ms } = await timed(async () => {
    const client = await connect(args, env);
    return { client, ...(await client.listTools()) };
  });
  await result.client.close();
  return { ms, tools: result.tools.length };
}

// The first start of each fills the file cache and is not counted.
const { tools } = await start([command]);
const servers = { perron: [command], bare: [await bundled("bare-server.js"), String(tools)] };
await start(servers.bare);

const times = { perron: [], bare: [] };
for (let round = 0; round < ROUNDS; round++) {
  for (const name of round % 2 ? ["perron", "bare"] : ["bare", "perron"]) {
    times[name].push((await start(servers[name])).ms);
  }
}

const ratio = median(times.perron) / median(times.bare);
printTable(`Spawn to tools/list, median of ${ROUNDS}`, [
  {
    Tools: tools,
    "Perron ms": median(times.perron).toFixed(0),
    "Bare server ms": median(times.bare).toFixed(0),
    Ratio: ratio.toFixed(2),
    Aim: verdict(`within ${AIM_RATIO}`, ratio <= AIM_RATIO),
  },
]);
