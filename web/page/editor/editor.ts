import { defaultKeymap, history, historyKeymap, isolateHistory, undo } from "@codemirror/commands";
import { lintGutter, nextDiagnostic, previousDiagnostic, setDiagnostics } from "@codemirror/lint";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import type { Location } from "../../../src/engine/finding.ts";
import type { Finding } from "../../../src/index.ts";
import { highlighting, resumeHighlighting } from "./highlighting.ts";
import { editorTheme } from "./theme.ts";

/** A whole line, or a range in it. */
export type Place = Pick<Location, "line"> & Partial<Location>;

const MAX_MARKED_FINDINGS = 5000;
const LOOKALIKES = /[\u00A0\u202F\u2060]/;

export class Editor {
  private readonly view: EditorView;

  /** Tab is left unbound, so that it moves on to the next control. */
  constructor(host: HTMLElement, onChange: () => void) {
    // In a shadow root CodeMirror adopts its style sheets, so the page's policy need not allow inline styles.
    const root = host.attachShadow({ mode: "open" });
    this.view = new EditorView({
      root,
      parent: root,
      extensions: [
        lineNumbers(),
        lintGutter(),
        history(),
        highlightActiveLine(),
        highlightSpecialChars({ addSpecialChars: LOOKALIKES }),
        placeholder("Paste a chatbot's answer or any Markdown, or drop a file."),
        keymap.of([...defaultKeymap, ...historyKeymap, { key: "F8", run: nextDiagnostic, shift: previousDiagnostic }]),
        highlighting,
        editorTheme,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Markdown input" }),
        EditorView.domEventHandlers({ paste: pasteMarkdown }),
        EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
      ],
    });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** As one step of the undo history. */
  replace(text: string): void {
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    this.view.dispatch({
      changes,
      selection: { anchor: 0 },
      scrollIntoView: true,
      annotations: isolateHistory.of("full"),
    });
  }

  undo(): void {
    undo(this.view);
  }

  focus(): void {
    this.view.focus();
  }

  /** `findings` must be those of the text as it stands. */
  mark(findings: readonly Finding[]): void {
    const diagnostics = findings.slice(0, MAX_MARKED_FINDINGS).map((finding) => {
      const { severity, message, rule } = finding;
      return { ...this.rangeOf(finding), severity, message, source: rule };
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  highlight(): void {
    resumeHighlighting(this.view);
  }

  jumpTo(place: Place): void {
    const { from, to } = this.rangeOf(place);
    this.view.dispatch({
      selection: { anchor: from, head: to },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    this.focus();
  }

  private rangeOf({ line, column = 1, endLine = line, endColumn = Number.POSITIVE_INFINITY }: Place): {
    from: number;
    to: number;
  } {
    const { doc } = this.view.state;
    const offsetOf = (lineNumber: number, columnNumber: number): number => {
      const { from, to } = doc.line(Math.min(Math.max(lineNumber, 1), doc.lines));
      return Math.min(from + columnNumber - 1, to);
    };
    return { from: offsetOf(line, column), to: offsetOf(endLine, endColumn) };
  }
}

/** An interface that follows AIX puts the source on the clipboard beside its plain rendering. */
function pasteMarkdown({ clipboardData }: ClipboardEvent, view: EditorView): boolean {
  const markdown = clipboardData?.getData("text/markdown");
  if (!markdown) return false;
  view.dispatch(view.state.replaceSelection(markdown), { userEvent: "input.paste", scrollIntoView: true });
  return true;
}
