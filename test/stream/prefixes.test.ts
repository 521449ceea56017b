import { describe, expect, it } from "vitest";
import { createHealer, heal } from "../../src/stream/heal.ts";
import { ANSWERS } from "./answers.ts";
import { viewOf } from "./view.ts";

/** The longest thing that the answers hold back is an image with its address. */
const MAX_HELD = 80;

describe.each(ANSWERS)("every prefix of $name", ({ answer }) => {
  const final = viewOf(answer);
  const prefixes = answer.split("").map((_, index) => answer.slice(0, index + 1));

  it("shows only what the finished answer shows, in the same blocks, and takes nothing back", () => {
    const healer = createHealer({ unfinished: true });
    let previous = "";
    let lastChange = { text: "", index: 0 };
    const faults: string[] = [];
    for (const [index, character] of answer.split("").entries()) {
      const { text } = healer.push(character);
      const { shown, addresses } = viewOf(text);
      if (text !== lastChange.text) lastChange = { text, index };
      const isSound = final.shown.startsWith(shown) && addresses.every((address) => final.addresses.includes(address));
      if (!isSound || !shown.startsWith(previous) || index - lastChange.index > MAX_HELD) faults.push(text.slice(-40));
      previous = shown;
    }
    expect(faults).toEqual([]);
    expect(previous).toBe(final.shown);
  });

  it("heals alike in a stream and alone, and for good", () => {
    const healer = createHealer();
    let settled = "";
    for (const prefix of prefixes) {
      const frame = healer.push(prefix.slice(-1));
      settled += frame.settled.join("");
      expect(settled + frame.tail).toBe(frame.text);
      expect(answer.startsWith(settled)).toBe(true);
      expect(heal(frame.tail)).toBe(frame.tail);
      if (prefix.length % 7 === 0) expect(heal(prefix)).toBe(frame.text);
    }
  });

  it("is untouched once finished, whatever its line ends", () => {
    for (const text of [answer, answer.trimEnd(), answer.replaceAll("\n", "\r\n")]) expect(heal(text)).toBe(text);
  });
});
