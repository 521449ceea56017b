import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const underline = (colour: string) => ({
  backgroundImage: "none",
  paddingBottom: 0,
  textDecoration: `underline wavy ${colour} 1px`,
  textUnderlineOffset: "3px",
  textDecorationSkipInk: "none",
});

/** In the page's own colours, so that it follows the theme. */
export const editorTheme: Extension = [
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
