import { writeSync } from "node:fs";
import { currentTrace } from "../lib/trace.ts";
import type { Log, LogFields } from "../ports/log.ts";
import { redact, redactText } from "./monitoring/redact.ts";
import { LOG_LEVELS, type LogLevel } from "./settings.ts";

/** Already redacted. */
export interface Line {
  level: keyof Log;
  fields: LogFields;
  message: string;
}

/** JSON lines on stderr, since stdout belongs to the protocol. `onError` hears of errors whatever the threshold. */
export function createLog(threshold: LogLevel, onError?: (line: Line) => void): Log {
  const print = printer();

  function writer(level: keyof Log) {
    const isShown = LOG_LEVELS.indexOf(level) >= LOG_LEVELS.indexOf(threshold);
    const report = level === "error" ? onError : undefined;
    return (given: LogFields, message: string) => {
      if (!isShown && !report) return;
      const fields = { time: new Date().toISOString(), traceId: currentTrace()?.id, ...redact(given) };
      const line = { level, fields, message: redactText(message) };
      if (isShown) print(line);
      report?.(line);
    };
  }
  return { debug: writer("debug"), info: writer("info"), warn: writer("warn"), error: writer("error") };
}

/** Pino loads with the first line, not at start. Lines wait for it, and from then on are written synchronously. */
function printer(): (line: Line) => void {
  const waiting: Line[] = [];
  let logger: Log | undefined;

  function print(line: Line): void {
    if (logger) logger[line.level](line.fields, line.message);
    else if (waiting.push(line) === 1) void load();
  }

  function printWithoutPino(): void {
    for (const { level, fields, message } of waiting) {
      writeSync(2, `${JSON.stringify({ level, ...fields, msg: message })}\n`);
    }
  }

  async function load(): Promise<void> {
    process.once("exit", printWithoutPino);
    const { default: pino } = await import("pino");
    const formatters = { level: (level: string) => ({ level }) };
    const options = { level: "debug", base: undefined, timestamp: false, formatters };
    logger = pino<never>(options, pino.destination({ dest: 2, sync: true }));
    process.off("exit", printWithoutPino);
    for (const line of waiting.splice(0)) print(line);
  }
  return print;
}
