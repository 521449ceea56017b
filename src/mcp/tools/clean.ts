import { resolve } from "node:path";
import { clean as cleanAnswer } from "../../text/clean.ts";
import { openFile } from "../../workspace/changes/open.ts";
import { withOptions } from "../../workspace/config/layered-options.ts";
import { UsageError } from "../../workspace/errors.ts";
import { STDIN_NAME } from "../../workspace/run/run.ts";
import { countTokens } from "../../workspace/tokens.ts";
import * as fields from "../fields.ts";
import { describeFixes, remaining, reviewLines } from "../replies/findings.ts";
import { withResult } from "../replies/result-text.ts";
import { defineTool, READS } from "../tool.ts";

export const clean = defineTool({
  name: "clean",
  description: "Return a chatbot's answer (text or path) restyled as plain Markdown that pastes well anywhere.",
  annotations: READS,
  input: { text: fields.text, path: fields.name.optional(), offset: fields.offset },
  run({ text, path, offset }, workspace) {
    const project = workspace.open();
    const place = path === undefined ? resolve(project.cwd, STDIN_NAME) : project.requireMarkdown(path);
    if (text === undefined && path === undefined) throw new UsageError("give text or path.");
    const answer = text ?? openFile(project, place).saved.text;
    // An answer is no page of the site around it, so no target is detected and no link followed.
    const options = withOptions(project.configs.settingsFor(place).options, workspace.options().flags);
    const result = cleanAnswer(answer, { ...options, path, countTokens });
    const { fixed, findings } = result;
    const notes = [`Made ${describeFixes(fixed)}.`, ...reviewLines(fixed), ...remaining(findings)];
    return withResult(notes, result.text, offset);
  },
});
