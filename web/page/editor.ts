import { defaultKeymap, history, historyKeymap, isolateHistory, undo } from "@codemirror/commands";
import { defineLanguageFacet, HighlightStyle, Language, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, nextDiagnostic, previousDiagnostic, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { GFM, parser } from "@lezer/markdown";
import type { Location } from "../../src/engine/finding.ts";
import type { Finding } from "../../src/index.ts";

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
        THEME,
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

  /** Turns the colours on again after a large paste. */
  highlight(): void {
    if (language.get(this.view.state) !== markdown) this.view.dispatch({ effects: language.reconfigure(markdown) });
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

/** Beyond this many new characters, a text may be over the engine's limits. */
const TRUSTED_GROWTH = 2000;

const markdown = new Language(defineLanguageFacet(), parser.configure(GFM), [], "markdown").extension;
const language = new Compartment();

/** Colours come from a parser on the page's thread, so a pasted text gets them only once the engine has accepted it. */
const highlighting: Extension = [
  language.of(markdown),
  EditorState.transactionExtender.of(({ changes }) => {
    let inserted = 0;
    changes.iterChanges((_from, _to, start, end) => {
      inserted += end - start;
    });
    return inserted > TRUSTED_GROWTH ? { effects: language.reconfigure([]) } : null;
  }),
];

const underline = (colour: string) => ({
  backgroundImage: "none",
  paddingBottom: 0,
  textDecoration: `underline wavy ${colour} 1px`,
  textUnderlineOffset: "3px",
  textDecorationSkipInk: "none",
});

/** In the page's own colours, so that it follows the theme. */
const THEME: Extension = [
  EditorView.theme({
    "&": { height: "100%", color: "var(--ink)", fontSize: "var(--editor-size)" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.65", overflow: "auto" },
    ".cm-content": { padding: "14px 0", caretColor: "var(--ink)" },
    ".cm-line": { padding: "0 16px 0 4px" },
    ".cm-placeholder": { color: "var(--muted)" },
    ".cm-specialChar": { color: "var(--bad)" },
    ".cm-gutters": { border: "none", color: "var(--muted)", background: "var(--surface)" },
    ".cm-lineNumbers .cm-gutterElement": { minWidth: "36px", fontSize: "0.9em", lineHeight: "1.85" },
    ".cm-activeLine": { background: "none" },
    "&.cm-focused .cm-activeLine": { background: "var(--tint)" },
    ".cm-gutter-lint .cm-gutterElement": { display: "flex", padding: "0.55em 0 0 0.4em" },
    ".cm-lint-marker": { width: "8px", height: "8px", content: "normal" },
    ".cm-lint-marker-error": { content: "normal", borderRadius: "50%", background: "var(--bad)" },
    ".cm-lint-marker-warning": {
      content: "normal",
      border: "2px solid var(--warn)",
      boxSizing: "border-box",
      borderRadius: "50%",
    },
    ".cm-lintRange-error": underline("var(--bad)"),
    ".cm-lintRange-warning": underline("var(--warn)"),
    ".cm-tooltip": {
      maxWidth: "min(26rem, 90vw)",
      border: "1px solid var(--edge)",
      borderRadius: "8px",
      overflow: "hidden",
      font: "14px/1.45 var(--sans)",
      background: "var(--surface)",
      boxShadow: "var(--shadow)",
    },
    ".cm-diagnostic": { padding: "8px 12px" },
    ".cm-diagnostic-error": { borderLeftColor: "var(--bad)" },
    ".cm-diagnostic-warning": { borderLeftColor: "var(--warn)" },
    ".cm-diagnosticSource": { fontSize: "12px", color: "var(--muted)", opacity: 1 },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.heading, tags.strong], fontWeight: "700" },
      { tag: tags.emphasis, fontStyle: "italic" },
      { tag: tags.strikethrough, textDecoration: "line-through" },
      { tag: [tags.url, tags.labelName, tags.monospace], color: "var(--accent)" },
      { tag: [tags.processingInstruction, tags.contentSeparator, tags.comment], color: "var(--muted)" },
    ]),
  ),
];
