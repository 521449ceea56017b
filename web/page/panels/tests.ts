import { capitalised, counted } from "../../../src/engine/wording.ts";
import type { Copy, CopyFormat, TestFinding, TestResult, Validation } from "../../../src/index.ts";
import type { Report } from "../../workers/protocol.ts";
import { button, byId, chosenIn, make, pagedList } from "../elements.ts";
import type { Panel, PanelHost } from "./panel.ts";

const STATUS_WORDS: Record<TestResult["status"], string> = { pass: "Pass", fail: "Fail", "not-run": "Not run" };

export function testsPanel(host: PanelHost): Panel {
  const opened = new Set<number>();
  const status = ({ status }: TestResult, subject: string): HTMLElement =>
    make("span", `status ${status}`, make("span", "spoken", `${subject}: `), STATUS_WORDS[status]);
  const contentOf = ({ line, message }: TestFinding): HTMLElement[] => [
    make("span", "line", `Line ${line}`),
    make("span", "message", message),
  ];
  const inputRow = (finding: TestFinding): HTMLElement =>
    make(
      "li",
      "",
      button("finding", () => host.jumpTo({ line: finding.line }), ...contentOf(finding)),
    );
  const resultRow = (finding: TestFinding): HTMLElement => make("li", "finding", ...contentOf(finding));

  function testRow(input: TestResult, result: TestResult): HTMLElement {
    const note = input.findings.length > 0 ? counted(input.findings.length, "finding") : "";
    const cells = [
      make("span", "name", `${input.number}. ${input.name} `, make("small", "", note)),
      status(input, "Input"),
      status(result, "Result"),
    ];
    const left = result === input ? [] : result.findings;
    if (input.findings.length + left.length === 0) return make("li", "", make("div", "test", ...cells));
    const details = make("details", "", make("summary", "test", ...cells), pagedList("rows", input.findings, inputRow));
    if (left.length > 0) details.append(make("p", "subhead", "In the result"), pagedList("rows", left, resultRow));
    details.open = opened.has(input.number);
    details.ontoggle = () => (details.open ? opened.add(input.number) : opened.delete(input.number));
    return make("li", "", details);
  }

  return {
    request: () => ({ kind: "tests" }),
    show({ validation: { input, result } }) {
      const levels = [input, result].map(({ level }) => make("strong", "", capitalised(level)));
      byId("copy-verdict").textContent = verdictOn({ input, result });
      byId("tests").replaceChildren(
        ...input.tests.map((test, index) => testRow(test, result.tests[index] ?? test)),
        make("li", "", make("div", "test total", make("strong", "name", "Level"), ...levels)),
      );
    },
  };
}

const FORMAT_NAMES: Record<CopyFormat, string> = { markdown: "Markdown", html: "HTML", text: "plain text" };

/** A copy is of the input or of the result, so it need match only one. */
function verdictOn({ input, result }: Report["validation"]): string {
  if (!input.copyFormat) return "";
  const opening = `Read as ${FORMAT_NAMES[input.copyFormat]}, the copy`;
  const survives = ({ tests }: Validation): boolean => tests.at(-1)?.status === "pass";
  if (survives(input) || survives(result))
    return `${opening} keeps all of the ${survives(input) ? "input" : "result"}.`;
  return `${opening} lost something: the interface is at fault${input.fault === "both" ? ", and so is the generator" : ""}.`;
}

interface CopyBox {
  read(): Copy | undefined;
  clear(): void;
}

const MEDIA_TYPES: Record<CopyFormat, string> = { markdown: "text/markdown", html: "text/html", text: "text/plain" };

/** The box for test 6. A paste keeps every format that the clipboard held, so that each can be tested. */
export function copyBox(host: PanelHost): CopyBox {
  const box = byId("copy", HTMLTextAreaElement);
  const choice = byId("copy-format");
  const chosen = (): CopyFormat | undefined => chosenIn<CopyFormat | "">(choice) || undefined;
  let pasted: Partial<Record<CopyFormat, string>> = {};

  function showChosen(): void {
    box.value = pasted[chosen() ?? "text"] ?? pasted.text ?? box.value;
    host.refresh();
  }
  box.onpaste = (event) => {
    const formats = Object.entries(MEDIA_TYPES).map(([format, type]) => [format, event.clipboardData?.getData(type)]);
    pasted = Object.fromEntries(formats.filter(([, content]) => content));
    const richest = pasted.markdown ? "markdown" : pasted.html ? "html" : "";
    for (const radio of choice.querySelectorAll("input")) radio.checked = radio.value === richest;
    event.preventDefault();
    showChosen();
  };
  box.oninput = () => {
    pasted = {};
    host.refresh();
  };
  choice.onchange = showChosen;
  return {
    read: () => (box.value.trim() === "" ? undefined : { text: box.value, format: chosen() }),
    clear() {
      pasted = {};
      box.value = "";
    },
  };
}
