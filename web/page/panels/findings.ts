import type { Finding } from "../../../src/index.ts";
import { button, byId, emptyNote, make, pagedList } from "../elements.ts";
import type { Panel, PanelHost } from "./panel.ts";

export function findingsPanel(host: PanelHost): Panel {
  const rowOf = (finding: Finding): HTMLElement => {
    const { severity, line, message, rule, fix, fixTitle } = finding;
    const remedy = fix === null ? "No automatic fix" : `${fix === "guess" ? "Guess" : "Fix"}: ${fixTitle}`;
    const details = make(
      "span",
      "details",
      make("span", `severity ${severity}`, severity),
      make("code", "", rule),
      make("span", "", remedy),
    );
    const content = [make("span", "line", `Line ${line}`), make("span", "message", message), details];
    return make(
      "li",
      "",
      button("finding", () => host.jumpTo(finding), ...content),
    );
  };
  return {
    request: () => ({ kind: "findings" }),
    show({ checked: { findings, targets } }) {
      byId("findings-panel").replaceChildren(
        findings.length > 0
          ? pagedList("rows", findings, rowOf)
          : emptyNote("No findings", `This profile has nothing to report for ${targets.join(", ")}.`),
      );
    },
  };
}
