import { BYTES_PER_MEGABYTE, DEFAULT_LIMITS } from "../../src/document/limits.ts";
import { encodingOfBom, UTF8 } from "../../src/document/source-text.ts";
import { byId, make, notify } from "./elements.ts";

type Load = (text: string, name: string) => void;

/** Takes a file from the Open button, or dropped anywhere on the page. */
export function acceptFiles(load: Load): void {
  const picker = byId("file", HTMLInputElement);
  byId("open").onclick = () => picker.click();
  picker.onchange = () => {
    void open([...(picker.files ?? [])], load);
    picker.value = "";
  };

  const showDropZone = (isShown: boolean): boolean => document.body.classList.toggle("dropping", isShown);
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") === true;
  addEventListener("dragover", (event) => showDropZone(hasFiles(event)) && event.preventDefault());
  addEventListener("dragleave", (event) => event.relatedTarget === null && showDropZone(false));
  // Before the editor, which would read any file as UTF-8.
  addEventListener(
    "drop",
    (event) => {
      showDropZone(false);
      if (!hasFiles(event)) return;
      event.preventDefault();
      event.stopPropagation();
      void open([...(event.dataTransfer?.files ?? [])], load);
    },
    { capture: true },
  );
}

async function open([file, ...others]: readonly File[], load: Load): Promise<void> {
  if (!file) return;
  const refuse = (why: string): void => notify(`${file.name} cannot be opened: ${why}`, "problem");
  const { maxMegabytes } = DEFAULT_LIMITS;
  if (file.size > maxMegabytes * BYTES_PER_MEGABYTE) return refuse(`it is larger than ${maxMegabytes} MB. Split it.`);
  try {
    const text = textOf(new Uint8Array(await file.arrayBuffer()));
    if (text === undefined) return refuse("it is not UTF-8 text. Save it as UTF-8 and open it again.");
    load(text.replace(/^\uFEFF+/, ""), file.name);
    notify(`Opened ${file.name}.${others.length > 0 ? " The page takes one file at a time." : ""}`);
  } catch {
    refuse("it is a folder, or cannot be read.");
  }
}

/** The page has no way to name an encoding, so the browser's decoder does, and no tables are shipped. */
function textOf(bytes: Uint8Array): string | undefined {
  try {
    const text = new TextDecoder(encodingOfBom(bytes) ?? UTF8, { fatal: true }).decode(bytes);
    // UTF-16 without a BOM has the first, and ISO-2022-JP the second.
    return text.includes("\0") || text.includes("\x1B$") ? undefined : text;
  } catch {
    return undefined;
  }
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(make("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
