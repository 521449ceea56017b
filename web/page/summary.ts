import { capitalised, counted } from "../../src/engine/wording.ts";
import type { Report } from "../workers/protocol.ts";
import { byId, make } from "./elements.ts";

type Figure = readonly [text: string, tone?: "good" | "bad" | undefined];

function showChange(id: string, before: Figure, after: Figure): void {
  const figure = ([text, tone = undefined]: Figure, role: string): HTMLElement =>
    make("span", `${role} ${tone ?? ""}`, text);
  const arrow = Object.assign(make("span", "arrow", " → "), { role: "img", ariaLabel: "after the fixes" });
  byId(id).replaceChildren(
    ...(before[0] === after[0] ? [] : [figure([before[0]], "before"), arrow]),
    figure(after, "after"),
  );
}

export function showSummary({ checked, fixed, validation }: Report): void {
  const { level } = validation.result;
  const tone = level === "none" ? "bad" : level === "basic" ? undefined : "good";
  showChange("level", [capitalised(validation.input.level)], [capitalised(level), tone]);
  const left = fixed.findings.length;
  const count = checked.findings.length.toLocaleString("en");
  showChange(
    "finding-count",
    [count],
    [left.toLocaleString("en"), left === 0 ? "good" : fixed.valid ? undefined : "bad"],
  );
  byId("apply").ariaDisabled = String(!fixed.changed);
  byId("spoken-summary").textContent =
    `${counted(checked.findings.length, "finding")}. AIX level: ${validation.input.level}.`;
}

export function showTokens([before = 0, after = 0]: readonly number[]): void {
  showChange("tokens", [before.toLocaleString("en")], [after.toLocaleString("en")]);
}

export function showNoTokens(): void {
  byId("tokens").replaceChildren(make("span", "before", "Not counted"));
}
