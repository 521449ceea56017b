const LONGEST_GLOB = 4096;
const MOST_STARS_IN_A_NAME = 5;

/** The matcher refuses a very long glob, and its time grows exponentially with the stars in one name. */
export function isTractable(glob: string): boolean {
  return (
    glob.length <= LONGEST_GLOB &&
    glob.split(/[/,]/).every((name) => name.split("*").length <= MOST_STARS_IN_A_NAME + 1)
  );
}
