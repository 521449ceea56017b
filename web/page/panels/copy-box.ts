import type { Copy, CopyFormat } from "../../../src/index.ts";
import { byId, chosenIn } from "../elements.ts";
import type { PanelHost } from "./panel.ts";

const MEDIA_TYPES: Record<CopyFormat, string> = { markdown: "text/markdown", html: "text/html", text: "text/plain" };

export interface CopyBox {
  read(): Copy | undefined;
  clear(): void;
}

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
