/** In characters, by the Agent Skills specification. */
export const LONGEST_NAME = 64;
export const LONGEST_DESCRIPTION = 1024;

/** Where Claude Code cuts a description together with its `when_to_use`. */
export const LONGEST_CLAUDE_LISTING = 1536;
