import { defineLanguageFacet, Language } from "@codemirror/language";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { GFM, parser } from "@lezer/markdown";

/** Beyond this many new characters, a text may be over the engine's limits. */
const TRUSTED_GROWTH = 2000;

const markdown = new Language(defineLanguageFacet(), parser.configure(GFM), [], "markdown").extension;
const language = new Compartment();

/** Colours come from a parser on the page's thread, so a pasted text gets them only once the engine has accepted it. */
export const highlighting: Extension = [
  language.of(markdown),
  EditorState.transactionExtender.of(({ changes }) => {
    let inserted = 0;
    changes.iterChanges((_from, _to, start, end) => {
      inserted += end - start;
    });
    return inserted > TRUSTED_GROWTH ? { effects: language.reconfigure([]) } : null;
  }),
];

export function resumeHighlighting(view: EditorView): void {
  if (language.get(view.state) !== markdown) view.dispatch({ effects: language.reconfigure(markdown) });
}
