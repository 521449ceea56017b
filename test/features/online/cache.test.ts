import { homedir } from "node:os";
import { join } from "node:path";
import { expect, it } from "vitest";
import { cachePath, LinkCache } from "../../../src/features/online/cache.ts";
import { HOUR, onlineSettings } from "../../../src/features/online/settings.ts";
import { workspace } from "../../support/workspace.ts";

const [A, B] = ["a", "b"].map((path) => new URL(`https://example.com/${path}`));
const ALIVE = { kind: "alive" };
const DEAD = { kind: "dead", cause: 404 };

function folder(files) {
  const space = workspace(files);
  const open = (hour, config = {}) =>
    new LinkCache(space.path("links.json"), onlineSettings([config]), () => hour * HOUR);
  const store = (cache, ...entries) => {
    for (const [url, certainty] of entries) cache.set(url, certainty);
    cache.save();
  };
  return { ...space, open, store };
}

it("remembers a working link for a day and a dead one for an hour, and trusts no entry from the future", () => {
  const { open, store } = folder();
  store(open(1), [A, ALIVE], [B, DEAD]);
  const known = (hour) => [A, B].flatMap((url) => open(hour).get(url)?.kind ?? []);
  expect([0, 1.5, 2, 25].map(known)).toEqual([[], ["alive", "dead"], ["alive"], []]);
});

it("holds no address, and drops old entries", () => {
  const { open, store, read } = folder();
  store(open(0), [A, ALIVE]);
  store(open(1000), [B, ALIVE]);
  expect(read("links.json")).not.toContain("example");
  expect(Object.keys(JSON.parse(read("links.json")))).toHaveLength(1);
});

it("keeps what a parallel run saved", () => {
  const { open, store } = folder();
  const [first, second] = [open(0), open(0)];
  store(first, [A, ALIVE]);
  store(second, [B, DEAD]);
  expect([open(0).get(A), open(0).get(B)]).toMatchObject([ALIVE, DEAD]);
});

it.each(["", '{"a": {"at', "null", "7", '{"a": null, "b": {"at": 0, "kind": "dead"}}'])(
  "starts over from %j",
  (text) => {
    const { open, store, read } = folder({ "links.json": text });
    store(open(0), [A, ALIVE]);
    expect(Object.values(JSON.parse(read("links.json")))).toEqual([{ kind: "alive", at: 0 }]);
  },
);

it("keeps what an allowed host answered from a project that does not allow it", () => {
  const { open, store } = folder();
  store(open(0, { allow_hosts: "example.com" }), [A, ALIVE]);
  expect(open(0).get(A)).toBeUndefined();
});

it("writes nothing with cache_hours: 0", () => {
  const { open, store, read } = folder();
  store(open(0, { cache_hours: 0 }), [A, ALIVE]);
  expect(() => read("links.json")).toThrow("ENOENT");
});

it("lies in XDG_CACHE_HOME, if that is absolute", () => {
  expect(cachePath({ XDG_CACHE_HOME: homedir() })).toBe(join(homedir(), "proofmark", "links-v1.json"));
  expect(cachePath({ XDG_CACHE_HOME: "here" })).toBe(join(homedir(), ".cache", "proofmark", "links-v1.json"));
});
