import fs from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { inWords } from "../../mcp/testing/in-words.ts";
import { feedsSource } from "../source.ts";
import { compileHere } from "./compile-thread.ts";
import { served, setUp } from "./testing/scratch-store.ts";
import { smallFeed, zipped } from "./testing/small-feed.ts";

const eventually = (check) => vi.waitFor(check, { timeout: 20_000 });

/** "city" is ready. "land" counts as large and is of another format; compiling it stays at 40% until `finish`. */
async function setUpUpgrade() {
  let finish = () => {};
  const finished = new Promise((resolve) => {
    finish = resolve;
  });
  const compile = vi.fn(async (order, onProgress, signal) => {
    onProgress(0.4);
    await Promise.race([finished, new Promise((resolve) => signal.addEventListener("abort", resolve))]);
    signal.throwIfAborted();
    return compileHere(order, () => {});
  });
  const log = { info: vi.fn(), warn: vi.fn(), error: vi.fn() };
  const scratch = setUp({ compile, log });
  const { store, zip, save, stored, listFile } = scratch;
  const stops = "stop_id,stop_name,stop_lat,stop_lon\nA,Alpha,48,11\nB,Lindenau,48.1,11\n";
  await store.add(save("land.zip", await zipped({ ...smallFeed(), "stops.txt": stops })));
  const compiled = stored("compiled");
  const list = JSON.parse(fs.readFileSync(listFile, "utf8"));
  list.feeds[0].stopTimes = 20e6;
  fs.writeFileSync(listFile, JSON.stringify(list));
  fs.writeFileSync(compiled, fs.readFileSync(compiled).fill(99, 8, 9));
  await store.add(await zip("city.zip", "Lindenhau"));

  function startServer() {
    const server = scratch.open();
    const stopping = new AbortController();
    const prepared = server.prepare(stopping.signal);
    function stop() {
      stopping.abort();
      return prepared;
    }
    onTestFinished(stop);
    const reaches = (fraction) =>
      eventually(async () => expect((await server.current()).preparing).toEqual([{ name: "land", fraction }]));
    return { server, prepared, stop, reaches };
  }
  return { ...scratch, compile, compiled, log, finish, startServer };
}

test("a server compiles anew unasked, once for all that share the folder, and each knows how far it is", async () => {
  const { compile, compiled, finish, startServer } = await setUpUpgrade();
  const servers = [startServer(), startServer(), startServer()];
  await eventually(() => expect(compile).toHaveBeenCalled());
  for (const { server, reaches } of servers) {
    await reaches(0.4);
    expect(await served(server)).toEqual(["city Lindenhau"]);
    expect(await server.current()).toBe(await server.current());
  }
  finish();
  for (const { server, prepared } of servers) {
    await prepared;
    expect(await served(server)).toEqual(["land Lindenau", "city Lindenhau"]);
  }
  expect(compile).toHaveBeenCalledTimes(1);
  expect(fs.readdirSync(dirname(compiled)).sort()).toEqual(["compiled", "gtfs.zip"]);
});

test("another server goes on when the compiling one stops", async () => {
  const { compile, finish, startServer, log } = await setUpUpgrade();
  const first = startServer();
  await first.reaches(0.4);
  const second = startServer();
  await first.stop();
  finish();
  await second.prepared;
  expect(await served(second.server)).toContain("land Lindenau");
  expect(compile).toHaveBeenCalledTimes(2);
  expect(log.error).not.toHaveBeenCalled();
});

test("the lock of a killed process is taken over once it is stale", async () => {
  const { compile, compiled, finish, startServer } = await setUpUpgrade();
  fs.mkdirSync(`${compiled}.lock`);
  fs.writeFileSync(`${compiled}.progress`, "0.7");
  const { server, prepared, reaches } = startServer();
  await reaches(0.7);
  expect(compile).not.toHaveBeenCalled();
  fs.utimesSync(`${compiled}.lock`, 0, 0);
  finish();
  await prepared;
  expect(await served(server)).toContain("land Lindenau");
});

test("a command waits, and is told of the progress", async () => {
  const { open, finish } = await setUpUpgrade();
  const command = open();
  const onProgress = vi.fn(({ fraction }) => fraction === 0.4 && finish());
  await command.ready(onProgress);
  expect(onProgress).toHaveBeenCalledWith({ step: "prepare", feed: "land", fraction: 0.4 });
  expect(await served(command)).toContain("land Lindenau");
});

test("removing a feed ends its compiling, which is no failure", async () => {
  const { store, compile, finish, startServer, log, folders } = await setUpUpgrade();
  const { server, prepared } = startServer();
  await eventually(() => expect(compile).toHaveBeenCalled());
  await store.remove("land");
  const [, , signal] = compile.mock.calls[0];
  await eventually(() => expect(signal.aborted).toBe(true));
  finish();
  await prepared;
  expect(await server.current()).toMatchObject({ problems: [], preparing: [] });
  expect(log.error).not.toHaveBeenCalled();
  expect(folders()).toHaveLength(1);
});

test("a failure is told with its cause and without paths, and leaves every file as it was", async () => {
  const { compiled, finish, startServer, log, listFile, home } = await setUpUpgrade();
  const zip = join(dirname(compiled), "gtfs.zip");
  fs.truncateSync(zip, 300);
  const contents = () => [compiled, zip, listFile].map((path) => fs.readFileSync(path));
  const before = contents();
  finish();
  const { server, prepared } = startServer();
  await prepared;
  const { problems, preparing } = await server.current();
  expect(inWords(problems)).toEqual([
    expect.stringMatching(/"land" could not be read\. The file is a broken zip.*update land$/),
  ]);
  expect(inWords(problems)[0]).not.toContain(home);
  expect(preparing).toEqual([]);
  expect(log.error).toHaveBeenCalledTimes(1);
  expect(contents()).toEqual(before);
});

test("a feed whose file cannot be stored is served from memory", async () => {
  const { compiled, compile, finish, startServer, log } = await setUpUpgrade();
  const { server, prepared } = startServer();
  await eventually(() => expect(compile).toHaveBeenCalled());
  fs.rmSync(compiled);
  fs.mkdirSync(compiled);
  finish();
  await prepared;
  expect(await served(server)).toContain("land Lindenau");
  expect(log.warn).toHaveBeenCalledWith(expect.objectContaining({ feed: "land" }), expect.stringContaining("store"));
});

test("meanwhile an answer says what it lacks, and nothing is denied for want of it", async () => {
  const { finish, startServer } = await setUpUpgrade();
  const { server, prepared, reaches } = startServer();
  await reaches(0.4);
  const source = feedsSource({ catalogue: server, clock: Date.now });
  const context = { signal: new AbortController().signal };
  const [alpha, terminus] = await Promise.all(["city:A", "city:B"].map((id) => source.place(id, context)));
  const far = { id: "48,11", name: "48,11", kind: "address", zone: "Europe/Berlin", position: { lat: 48, lon: 11 } };
  const time = Date.parse("2027-03-02T06:00Z");
  const plan = (from, to) => source.plan({ from, to, time, arriveBy: false, count: 1 }, context);
  const board = (stop, line?) => source.board({ stop, line, time, arrivals: false, count: 1 }, context);
  const find = (query) => source.findPlaces({ ...query, limit: 5 }, context);
  const progress = expect.stringContaining('"land" is being prepared (40% done)');

  for (const answer of [await plan(alpha, terminus), await board(alpha), await find({ text: "Lindenhau" })]) {
    expect(inWords(answer.notes)).toEqual([progress]);
  }
  expect(inWords((await source.status()).at(-1).problems)).toEqual([progress]);
  for (const question of [
    () => source.place("land:B", context),
    () => find({ text: "Lindenau" }),
    () => find({ text: "Nowhere" }),
    () => find({ near: far.position, radiusMetres: 500 }),
    () => plan(alpha, far),
    () => plan(terminus, alpha),
    () => board(far),
    () => board(alpha, "99"),
    () => source.reach({ origin: far, time, maxMinutes: 60 }, context),
    () => source.findTrips({ line: "99", timeIn: () => time }, context),
    () => source.trip({ source: "feeds", key: '["land","T",20880,28800]' }, context),
  ]) {
    await expect(inWords(question())).rejects.toMatchObject({
      code: "SERVICE_UNAVAILABLE",
      retryable: true,
      message: progress,
    });
  }

  finish();
  await prepared;
  expect(await find({ text: "Nowhere" })).toMatchObject({ value: [], notes: [] });
  expect((await board(far)).value.entries).toHaveLength(1);
});
