import type { Catalogue, EngineRequest, EngineResult, ViewRequest } from "../workers/protocol.ts";
import { copy } from "./clipboard.ts";
import { offerCatalogue, readSettings, setUpTabs, setUpTheme, watchSettings, writeSettings } from "./controls.ts";
import { Editor } from "./editor.ts";
import { button, byId, make, notify } from "./elements.ts";
import { EXAMPLES, type Example } from "./examples.ts";
import { acceptFiles } from "./files.ts";
import { LatestJob } from "./latest-job.ts";
import { diffPanel } from "./panels/diff.ts";
import { exportPanel } from "./panels/export.ts";
import { findingsPanel } from "./panels/findings.ts";
import type { Panel, PanelHost } from "./panels/panel.ts";
import { previewPanel } from "./panels/preview.ts";
import { copyBox, testsPanel } from "./panels/tests.ts";
import { showNoTokens, showSummary, showTokens } from "./summary.ts";

const TYPING_PAUSE_MS = 120;

let fileName: string | undefined;
/** Nothing while the engine is behind the editor. */
let current: EngineResult | undefined;
/** What was asked for in the meantime. */
let onceCurrent: ((result: EngineResult) => void) | undefined;
let typingTimer: number | undefined;

const editor = new Editor(byId("editor"), () => {
  onceCurrent = undefined;
  markOutdated();
  typingTimer = window.setTimeout(refresh, TYPING_PAUSE_MS);
});

const host: PanelHost = { refresh, withCurrent, jumpTo: (place) => editor.jumpTo(place), fileName: () => fileName };
const pastedCopy = copyBox(host);
const panels: Record<ViewRequest["kind"], Panel> = {
  findings: findingsPanel(host),
  tests: testsPanel(host),
  diff: diffPanel(),
  preview: previewPanel(host),
  export: exportPanel(host),
};
let panel = panels.findings;

const tokenizer = new LatestJob<null, string[], number[]>("tokens.js", { result: showTokens, failure: showNoTokens });
const engine = new LatestJob<Catalogue, EngineRequest, EngineResult>("engine.js", {
  ready: offerCatalogue,
  result(result, { job }) {
    current = result;
    showOutcome("result");
    editor.mark(result.checked.findings);
    editor.highlight();
    showSummary(result);
    panel.show(result);
    tokenizer.run([job.text, result.fixed.text]);
    const waiting = onceCurrent;
    onceCurrent = undefined;
    waiting?.(result);
  },
  failure(message) {
    onceCurrent = undefined;
    editor.mark([]);
    showOutcome("failure", message);
  },
});

/** A failure leaves the controls in view, since one of them may be its cause. */
function showOutcome(outcome: "empty" | "result" | "failure", failure = ""): void {
  byId("welcome").hidden = outcome !== "empty";
  byId("results").hidden = outcome === "empty";
  byId("results").classList.toggle("failed", outcome === "failure");
  byId("failure").textContent = failure;
  byId("output").ariaBusy = "false";
}

function markOutdated(): void {
  clearTimeout(typingTimer);
  current = undefined;
  engine.outdate();
  tokenizer.outdate();
  byId("output").ariaBusy = "true";
}

function refresh(): void {
  markOutdated();
  const { text } = editor;
  if (text.trim() === "") {
    nameInput(undefined);
    editor.mark([]);
    showOutcome("empty");
  } else
    engine.run({ job: { text, path: fileName, copy: pastedCopy.read(), ...readSettings() }, view: panel.request() });
}

function withCurrent(act: (result: EngineResult) => void): void {
  if (current) act(current);
  else onceCurrent = act;
}

function nameInput(name: string | undefined): void {
  fileName = name;
  byId("input-name").textContent = name ?? "Input";
}

function load(text: string, name?: string): void {
  nameInput(name);
  pastedCopy.clear();
  editor.replace(text);
  refresh();
}

function loadExample({ text, profile, target }: Example): void {
  writeSettings({ profile, target });
  load(text);
}

function offerExamples(): void {
  const menu = byId("examples", HTMLSelectElement);
  for (const example of EXAMPLES) {
    menu.add(new Option(example.title));
    const choose = (): void => {
      loadExample(example);
      // The card is about to go. On a phone, focus in the editor would raise the keyboard over the results.
      byId("output").focus({ preventScroll: true });
    };
    byId("example-cards").append(
      button("card", choose, make("strong", "", example.title), make("span", "", example.description)),
    );
  }
  menu.onchange = () => {
    const example = EXAMPLES[menu.selectedIndex - 1];
    if (example) loadExample(example);
  };
  menu.onblur = () => {
    menu.selectedIndex = 0;
  };
}

byId("apply").onclick = () =>
  withCurrent(({ fixed }) => {
    if (!fixed.changed) return;
    editor.replace(fixed.text);
    refresh();
    notify("Applied. Undo brings your text back.");
  });
byId("copy-result").onclick = () =>
  withCurrent(({ fixed: { text } }) =>
    copy({ "text/plain": text, "text/markdown": text }, "Copied the result as Markdown."),
  );
byId("undo").onclick = () => editor.undo();
byId("clear").onclick = () => {
  load("");
  editor.focus();
};
setUpTabs(byId("tabs"), (name) => {
  panel = panels[name as ViewRequest["kind"]];
  refresh();
});
setUpTheme();
watchSettings(refresh);
acceptFiles(load);
offerExamples();
engine.start();
if (matchMedia("(pointer: fine)").matches) editor.focus();
