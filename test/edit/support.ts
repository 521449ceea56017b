import { SourceText } from "../../src/document/source-text.ts";
import { Addresses } from "../../src/edit/address.ts";
import { applyChange } from "../../src/edit/change.ts";
import { savedText } from "../../src/edit/part.ts";
import { Analysis } from "../../src/engine/analysis.ts";
import { resolveSettings } from "../../src/text/options.ts";

export const viewOf = (raw, path?) => new Analysis(new SourceText(raw), resolveSettings({ path })).views[0];

export const read = (raw, address) => savedText(new SourceText(raw), new Addresses(viewOf(raw)).require(address));

/** The text after a verb of `src/edit`. */
export const edited = (raw, verb, ...args) => applyChange(new SourceText(raw), verb(viewOf(raw), ...args)).raw;
