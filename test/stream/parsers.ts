import { vi } from "vitest";
import * as withSatteri from "../../src/stream/heal.ts";

// The same exchange as in the browser build.
vi.resetModules();
vi.doMock("../../src/document/parsers/satteri.ts", () => import("../../src/document/parsers/micromark.ts"));
const withMicromark = await import("../../src/stream/heal.ts");

export const PARSERS = [
  { parser: "satteri", ...withSatteri },
  { parser: "micromark", ...withMicromark },
];
