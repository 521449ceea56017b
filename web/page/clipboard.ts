import { notify } from "./elements.ts";

/** By media type. */
export type Formats = Readonly<Record<string, string> & { "text/plain": string }>;

export function fillClipboard(event: ClipboardEvent, formats: Formats): void {
  for (const [type, content] of Object.entries(formats)) event.clipboardData?.setData(type, content);
  event.preventDefault();
}

export async function copy(formats: Formats, done: string): Promise<void> {
  // Only a copy event takes `text/markdown`; navigator.clipboard refuses that type.
  let isCopied = false;
  const fill = (event: ClipboardEvent): void => {
    event.stopPropagation();
    fillClipboard(event, formats);
    isCopied = true;
  };
  addEventListener("copy", fill, { capture: true });
  document.execCommand("copy");
  removeEventListener("copy", fill, { capture: true });
  if (isCopied) return notify(done);
  try {
    await navigator.clipboard.writeText(formats["text/plain"]);
    notify("Copied as plain text only.");
  } catch {
    notify("The browser refused to copy. Select the text and copy it, or download it.", "problem");
  }
}
