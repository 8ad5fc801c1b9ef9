import { realpathSync } from "node:fs";
import { Argument, Command } from "commander";
import { lacksContact } from "../app/services.ts";
import { contact as contactKind } from "../app/setting-kinds.ts";
import { read, type Settings } from "../app/settings.ts";
import { CLIENTS } from "../mcp/server/clients.ts";
import { decimalAmount } from "../model/money.ts";
import { settingsOf } from "./open-app.ts";

const WHY_CONTACT = "Transitous, the volunteers' journey planner that Perron uses, asks for a way to reach you.";

export const connectCommand = (): Command =>
  new Command("connect")
    .description("print a client's configuration for this installation")
    .addArgument(new Argument("<client>", "the assistant to connect").choices(Object.keys(CLIENTS)))
    .option("--contact <address>", "your e-mail address or URL, which Transitous asks for")
    .action(async (client: keyof typeof CLIENTS, options: { contact?: string }, command: Command) => {
      const { file, configuration } = CLIENTS[client];
      const settings = settingsOf(command);
      if (options.contact !== undefined) settings.contact = read("--contact", options.contact, contactKind);
      if (lacksContact(settings) && process.stdin.isTTY && process.stderr.isTTY)
        settings.contact = await askForContact();
      if (lacksContact(settings)) {
        console.error(`${WHY_CONTACT} This configuration has none: run this again with --contact ADDRESS.`);
      }
      const launch = launchWith(settings);
      const keys = keysIn(settings).join(" and ");
      if (keys) console.error(`Keys are never printed: add ${keys} under "env" yourself.`);
      console.error(`Merge this into ${file}, then restart the client:`);
      console.log(JSON.stringify(configuration(launch), null, 2));
    });

/** Asks on stderr, since the configuration may be going to a file. */
async function askForContact(): Promise<string | undefined> {
  const { createInterface } = await import("node:readline");
  console.error(`${WHY_CONTACT} Nobody else is sent it.`);
  const prompt = "Your e-mail address or URL, or Enter for none: ";
  const terminal = createInterface({ input: process.stdin, output: process.stderr, prompt, terminal: false });
  try {
    terminal.prompt();
    for await (const line of terminal) {
      const contact = contactKind.parse(line.trim());
      if (contact || !line.trim()) return contact;
      console.error(`That is not ${contactKind.allowed}.`);
      terminal.prompt();
    }
    return undefined;
  } finally {
    terminal.close();
  }
}

const keysIn = ({ ojp, swissFormation, databaseUrl, redisUrl, booking }: Settings): string[] => [
  ...(ojp.key ? ["PERRON_OJP_KEY"] : []),
  ...(swissFormation.key === ojp.key ? [] : ["PERRON_SWISS_FORMATION_KEY"]),
  ...(booking.smtpUrl ? ["PERRON_SMTP_URL"] : []),
  ...(databaseUrl ? ["PERRON_DATABASE_URL"] : []),
  ...(redisUrl ? ["PERRON_REDIS_URL"] : []),
  ...(booking.dataKey ? ["PERRON_DATA_KEY"] : []),
  ...(booking.gateway ? [...booking.sellers, booking.gateway, { name: "ecb" }] : []).flatMap(({ name }) =>
    variablesOf(name),
  ),
];

/** A provider's settings are mostly credentials, so all of them are named and none is printed. */
function variablesOf(provider: string): string[] {
  const prefix = `PERRON_${provider.toUpperCase().replaceAll("-", "_")}_`;
  return Object.keys(process.env).filter((name) => name.startsWith(prefix));
}

/** A desktop client has neither this shell's PATH nor its variables or working folder, so all is spelled out. */
function launchWith(settings: Settings) {
  const { dataDir, sources, demo, now, logLevel, contact, motis, vvo, ojp, swissFormation } = settings;
  const script = realpathSync(process.argv[1] as string);
  const flags = ["--data-dir", dataDir, ...(sources ? ["--sources", sources.join()] : []), ...(demo ? ["--demo"] : [])];
  const env = {
    ...(settings.profiles.join() !== "perron" && { PERRON_PROFILE: settings.profiles.join() }),
    ...(settings.refreshFeeds !== undefined && { PERRON_REFRESH_FEEDS: String(settings.refreshFeeds) }),
    ...(!settings.remember && { PERRON_REMEMBER: "false" }),
    ...(settings.directBooking && { PERRON_DIRECT_BOOKING: "true", PERRON_DIRECT_BOOKING_CAP: capsText(settings) }),
    ...(now !== undefined && { PERRON_NOW: new Date(now).toISOString() }),
    ...(logLevel && { PERRON_LOG_LEVEL: logLevel }),
    ...(contact && { PERRON_CONTACT: contact }),
    ...(motis.url && { PERRON_MOTIS_URL: motis.url }),
    ...(vvo.url && { PERRON_VVO_URL: vvo.url }),
    ...(ojp.url && { PERRON_OJP_URL: ojp.url }),
    ...(swissFormation.url && { PERRON_SWISS_FORMATION_URL: swissFormation.url }),
    ...sellingVariables(settings),
  };
  return { command: process.execPath, args: [script, ...flags], ...(Object.keys(env).length > 0 && { env }) };
}

const capsText = ({ booking: { dailyCaps } }: Settings): string =>
  dailyCaps?.map((cap) => `${Number(decimalAmount(cap))} ${cap.currency}`).join() ?? "off";

/** The demo needs none of them. */
function sellingVariables({ demo, booking }: Settings): Record<string, string | undefined> {
  if (demo || !booking.gateway) return {};
  return {
    PERRON_SELLERS: booking.sellers.map(({ name }) => name).join(),
    PERRON_PAYMENTS: booking.gateway.name,
    PERRON_FEE_PERCENT: String(booking.feePercent),
    PERRON_RETENTION_DAYS: String(booking.retentionDays),
    PERRON_PUBLIC_URL: booking.publicUrl,
    PERRON_MAIL_FROM: booking.mailFrom,
    PERRON_OPERATOR_NAME: booking.operator.name,
    PERRON_SUPPORT_EMAIL: booking.operator.supportEmail,
    PERRON_TERMS_URL: booking.operator.termsUrl,
    PERRON_PRIVACY_URL: booking.operator.privacyUrl,
  };
}
