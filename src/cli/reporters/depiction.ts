export type Manner = undefined;

export function depictIn(_: Manner): void {}
