import { counted } from "../../../src/engine/wording.ts";
import type { ConvertResult, Loss } from "../../../src/index.ts";
import { copy, type Formats } from "../clipboard.ts";
import { button, byId, chosenIn, emptyNote, make, pagedList } from "../elements.ts";
import { download } from "../files.ts";
import type { Panel, PanelHost } from "./panel.ts";

/** The formats that have a media type and an extension of their own. */
const FILE_TYPES = new Map([
  ["markdown", { type: "text/markdown", extension: "md" }],
  ["html", { type: "text/html", extension: "html" }],
  ["text", { type: "text/plain", extension: "txt" }],
]);

export function exportPanel(host: PanelHost): Panel {
  const format = byId("format", HTMLSelectElement);
  const subject = byId("export-subject");
  format.onchange = subject.onchange = () => host.refresh();
  const onClick = (id: string, act: (exported: ConvertResult) => void): void => {
    byId(id).onclick = () => host.withCurrent(({ exported }) => exported && act(exported));
  };
  onClick("export-copy", ({ to, text, messages = [] }) => {
    const formats: Formats = { [FILE_TYPES.get(to)?.type ?? "text/plain"]: text, "text/plain": text };
    void copy(formats, messages.length > 1 ? "Copied all the messages." : "Copied.");
  });
  onClick("export-download", (exported) => download(fileNameFor(exported, host.fileName()), exported.text));
  return {
    request: () => ({ kind: "export", subject: chosenIn(subject), format: format.value }),
    show({ exported }) {
      if (!exported) return;
      const { text, messages = [text], losses } = exported;
      byId("exported").replaceChildren(...lossList(losses), messageList(messages));
    },
  };
}

function fileNameFor({ to }: ConvertResult, opened: string | undefined): string {
  if (to === "markdown" && opened) return opened;
  return `${opened?.replace(/\.\w+$/, "") ?? "answer"}.${FILE_TYPES.get(to)?.extension ?? `${to}.txt`}`;
}

function lossList(losses: readonly Loss[]): HTMLElement[] {
  if (losses.length === 0) return [];
  const title = make("summary", "", `${counted(losses.length, "thing")} could not be carried over`);
  const list = pagedList("", losses, ({ line, message }) => make("li", "", `Line ${line}: ${message}`));
  return [Object.assign(make("details", "callout", title, list), { open: losses.length <= 5 })];
}

function messageList(messages: readonly string[]): HTMLElement {
  const [only] = messages;
  if (only === undefined) return emptyNote("Nothing to send", "The text shows nothing in this format.");
  if (messages.length === 1) return make("pre", "source", only);
  return pagedList("messages", [...messages.entries()], ([index, message]) => {
    const name = `message ${index + 1}`;
    const copyOne = button(
      "button",
      () => copy({ "text/plain": message }, `Copied ${name}.`),
      "Copy ",
      make("span", "spoken", name),
    );
    const title = `Message ${index + 1} of ${messages.length} · ${counted(message.length, "character")}`;
    return make("li", "", make("div", "message-head", title, copyOne), make("pre", "source", message));
  });
}
