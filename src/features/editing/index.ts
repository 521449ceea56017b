// Built as an entry of its own for the measurements. It is not among the package's exports.
export { Addresses } from "../../edit/address.ts";
export { applyChange } from "../../edit/change.ts";
export { writeSection } from "../../edit/write-section.ts";
export { openFile } from "../../workspace/changes/open.ts";
export { discover } from "../../workspace/discover.ts";
export { Project } from "../../workspace/project.ts";
export { countTokens } from "../../workspace/tokens.ts";
export { outlineFile, readFile } from "./read.ts";
