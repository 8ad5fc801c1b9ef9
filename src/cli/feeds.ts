import { Command } from "commander";
import { PerronError } from "../model/errors.ts";
import { WordedError } from "../model/worded-error.ts";
import type { FeedAdmin, ImportOutcome, ImportProgress, KnownFeed } from "../ports/feed-admin.ts";

const NO_FEEDS = "There are no feeds. Find one with: perron feeds search. Add one with: perron feeds add FILE_OR_URL";

// Every start of the server builds this command, and has no use for its output.
const loadReport = () => import("./feed-report.ts");

interface AddFlags {
  name?: string;
  encoding?: string;
  force?: boolean;
  realtime?: string[];
  realtimeHeader?: string[];
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function feedsCommand(openAdmin: (command: Command) => Promise<FeedAdmin>): Command {
  const feeds = new Command("feeds").description("find, add, list, update and remove GTFS timetables");

  feeds
    .command("search")
    .description("show the built-in feeds, which can be added by name")
    .argument("[words...]", "a name, country, city or operator")
    .action(async (words: string[], _options, command: Command) => {
      const found = (await openAdmin(command)).search(words.join(" "));
      print((await loadReport()).describeSearch(found));
    });

  feeds
    .command("add")
    .description("import a GTFS feed")
    .argument("<feed>", "a zip, a folder, the URL of a zip, or a name from feeds search")
    .option("--name <name>", "what to call it; a feed of this name is replaced (default: its short name or the file's)")
    .option(
      "--encoding <code-page>",
      "of tables that are not Unicode, such as windows-1250; kept for updates (auto: detect)",
    )
    .option("--realtime <file-or-url>", "GTFS-Realtime trip updates or alerts for it; repeatable", collect)
    .option("--realtime-header <header>", '"Name: value" to send to those URLs, such as a key; repeatable', collect)
    .option("--force", "replace a working feed even with one that has expired or lost most of its trips")
    .action(async (origin: string, { realtimeHeader: realtimeHeaders, ...flags }: AddFlags, command: Command) => {
      const admin = await openAdmin(command);
      const { describeFetching } = await loadReport();
      const onKnown = (feed: KnownFeed) => print(describeFetching(feed));
      await showImport((onProgress) => admin.add(origin, { ...flags, realtimeHeaders, onKnown, onProgress }));
    });

  feeds
    .command("list")
    .description("show the feeds that were added")
    .action(async (_options, command: Command) => {
      const summaries = await (await openAdmin(command)).list();
      const { describeFeed } = await loadReport();
      print(summaries.map(describeFeed).join("\n\n") || NO_FEEDS);
    });

  feeds
    .command("update")
    .description("fetch the feeds that have changed where they were added from")
    .argument("[name]", "only this feed")
    .option("--force", "import even what has not changed, has expired or has lost most of its trips")
    .action(async (name: string | undefined, { force }: { force?: boolean }, command: Command) => {
      endWithParent();
      const admin = await openAdmin(command);
      const update = (feed: string) => showImport((onProgress) => admin.update(feed, { force, onProgress }));
      await (name === undefined ? updateAll(admin, update) : update(name));
    });

  feeds
    .command("remove")
    .description("delete a feed from the data folder")
    .argument("<name>", "as shown by feeds list")
    .action(async (name: string, _options, command: Command) => {
      await (await openAdmin(command)).remove(name);
      print(`Removed ${name}.`);
    });

  return feeds;
}

/** As a server's daily refresh, the command must not outlive that server, even one that is killed. */
function endWithParent(): void {
  process.once("disconnect", () => process.exit(1)).channel?.unref();
}

/** One publisher's outage does not keep the other feeds old. */
async function updateAll(admin: FeedAdmin, update: (name: string) => Promise<void>): Promise<void> {
  const summaries = await admin.list();
  if (summaries.length === 0) print(NO_FEEDS);
  const failures: PerronError[] = [];
  for (const { name } of summaries) {
    try {
      await update(name);
    } catch (error) {
      if (!(error instanceof PerronError)) throw error;
      failures.push(new WordedError(error.code, `The feed "${name}" stays as it was. ${error.message}`));
    }
  }
  if (failures[0]) throw new WordedError(failures[0].code, failures.map(({ message }) => message).join("\n"));
}

async function showImport(run: (onProgress?: ImportProgress) => Promise<ImportOutcome>): Promise<void> {
  const [{ describeImport }, { withProgressBar }] = await Promise.all([loadReport(), import("./feed-progress.ts")]);
  print(describeImport(await withProgressBar(run)));
}

function print(text: string): void {
  process.stdout.write(`${text}\n`);
}
