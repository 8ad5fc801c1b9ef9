import { Command } from "commander";
import { WordedError } from "../model/worded-error.ts";
import { openApp, settingsOf } from "./open-app.ts";
import { type Address, listenAt, stopOnSignal, withAddressOptions } from "./serve.ts";

const ANY_FREE_PORT = 0;

const NO_TERMINAL = `No terminal is attached, so the demo stops here, and its checkout link with it.
For a link that stays up, run "perron demo" in a terminal, or "perron serve --demo" and call start_checkout.
Both serve a start page at /, which says how to connect your own assistant.`;

export const demoCommand = (): Command =>
  withAddressOptions(new Command("demo"))
    .description("take a tour of the demo timetable, then keep serving it over HTTP")
    .action(async (address: Address, command: Command) => {
      const settings = settingsOf(command, { demo: true });
      if (settings.access.issuer || settings.access.apiKeys) {
        throw new WordedError(
          "INVALID_INPUT",
          'The tour cannot sign in. Unset PERRON_OAUTH_ISSUER and PERRON_API_KEYS, or run "perron serve --demo".',
        );
      }
      // The tour calls Perron's own tools.
      const app = await openApp({ ...settings, profiles: [...new Set([...settings.profiles, "perron" as const])] });
      const { takeTour } = await import("./tour.ts");
      const server = await listenAt(app, address, [ANY_FREE_PORT]);
      const checkoutUrl = await takeTour(server.url).catch(async (error) => {
        await server.stop();
        throw error;
      });
      if (!process.stdin.isTTY || !process.stdout.isTTY) {
        console.log(NO_TERMINAL);
        return server.stop();
      }
      stopOnSignal(server);
      console.log(`Still serving the demo at ${server.url}. Ctrl+C stops it.`);
      console.log(`To connect your own assistant, see the start page: ${new URL("/", server.url)}`);
      console.log(`To finish the booking, open this link. It is a sandbox, so no money moves.\n${checkoutUrl}`);
    });
