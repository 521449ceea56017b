import { asData, type Data } from "../../config/foreign/data-file.ts";
import { type Convention, shared } from "./conventions.ts";
import type { LintWriter } from "./writer.ts";

/** The options of remark-stringify. */
function settingsFor({ style, listIndent }: Convention): Data {
  return {
    bullet: style.listMarker ?? "-",
    bulletOrdered: style.numberSuffix,
    emphasis: style.emphasisMarker,
    strong: style.strongMarker?.[0],
    fence: style.fenceMarker === "tildes" ? "~" : undefined,
    incrementListMarker: style.listNumbering === "ones" ? false : undefined,
    listItemIndent: listIndent === 4 ? "tab" : "one",
    rule: "-",
  };
}

export const remark: LintWriter = {
  file: ".remarkrc.json",

  fresh(conventions) {
    const isUnpadded = conventions.every(({ style }) => (style.tableStyle ?? "padded") !== "padded");
    return {
      // Without these, remark destroys front matter and tables.
      plugins: ["remark-frontmatter", isUnpadded ? ["remark-gfm", { tablePipeAlign: false }] : "remark-gfm"],
      settings: shared(conventions, settingsFor),
    };
  },

  missing(config, conventions) {
    return Object.entries(shared(conventions, settingsFor))
      .filter(([key]) => asData(config.settings)[key] === undefined)
      .map(([key, value]) => ({ path: ["settings", key], value }));
  },

  caveats(_, isNew) {
    return isNew ? [`${this.file} needs the packages remark-cli, remark-frontmatter and remark-gfm.`] : [];
  },
};
