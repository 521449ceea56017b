// Reads every section of a folder of Markdown and writes it back, and counts the tokens that reading by section takes.
// It imports the source, since the package does not export these functions and a command for each is too slow.
import { relative, resolve } from "node:path";
import { Addresses } from "../src/edit/address.ts";
import { applyChange } from "../src/edit/change.ts";
import { writeSection } from "../src/edit/write-section.ts";
import { outlineFile, readFile } from "../src/features/editing/read.ts";
import { openFile } from "../src/workspace/changes/open.ts";
import { discover } from "../src/workspace/discover.ts";
import { Project } from "../src/workspace/project.ts";
import { countTokens } from "../src/workspace/tokens.ts";
import { median, percent, report, requireArguments } from "./measure.mjs";

const LARGE_FILE_TOKENS = 4000;
const COST_BAR = 0.25;

const [folder] = requireArguments("npx tsx bench/sections.mjs FOLDER");
const project = new Project({ cwd: resolve(folder), flags: {} });
const { files, failures } = discover(project, ["."]);

const replyTokens = (reply) => countTokens(JSON.stringify(reply));

const altered = [];
const costs = [];
let sectionCount = 0;
for (const path of files) {
  const file = openFile(project, relative(project.cwd, path));
  const { source, views, document } = file.analysis;
  const addresses = new Addresses(views[0]);
  const outline = outlineFile(file);
  const replies = outline.sections.map(([line]) => {
    const section = addresses.of(addresses.at(document.lines.get(line).start));
    const reply = readFile(file, { section });
    const content = reply.content.replace(/\r\n?/g, "\n");
    // As it was read, and as a shell's $(...) hands it back.
    const isIntact = [content, content.replace(/\n+$/, "")].every(
      (text) => applyChange(source, writeSection(views[0], section, text)).raw === source.raw,
    );
    if (!isIntact) altered.push(`${file.name}: ${section}`);
    return reply;
  });
  sectionCount += replies.length;
  // Both replies count whole, with their JSON.
  if (outline.tokens > LARGE_FILE_TOKENS) {
    const share = (replyTokens(outline) + median(replies.map(replyTokens))) / outline.tokens;
    costs.push({ file: file.name, sections: replies.length, share });
  }
}

report(
  "round trip",
  sectionCount > 0 && altered.length === 0 && failures.length === 0,
  { files: files.length, sections: sectionCount, altered: altered.length },
  [...altered, ...failures.map(({ path, message }) => `${path}: ${message}`)],
);

// The bar is on the median file. No outline can make a file with a handful of sections cheap, so those are listed.
const over = costs.filter(({ share }) => share > COST_BAR).sort((a, b) => b.share - a.share);
const shares = costs.map(({ share }) => share);
const worst = costs.find(({ share }) => share === Math.max(...shares));
report(
  "outline plus a median section, on the median file",
  costs.length > 0 && median(shares) <= COST_BAR,
  {
    files: costs.length,
    medianPercent: percent(median(shares)),
    percentOfFilesWithinBar: percent(1 - over.length / costs.length),
    worst: worst && { file: worst.file, percent: percent(worst.share) },
  },
  over.map(({ file, sections, share }) => `${percent(share)}% with ${sections} sections: ${file}`),
);
