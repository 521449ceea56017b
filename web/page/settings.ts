import { capitalised } from "../../src/engine/wording.ts";
import type { Catalogue, Job } from "../workers/protocol.ts";
import { byId } from "./elements.ts";

const profile = byId("profile", HTMLSelectElement);
const target = byId("target", HTMLSelectElement);
const guesses = byId("guesses", HTMLInputElement);

export type Settings = Pick<Job, "profile" | "target" | "guesses">;

export function readSettings(): Settings {
  return { profile: profile.value, target: target.value || undefined, guesses: guesses.checked };
}

export function writeSettings(settings: Omit<Settings, "guesses">): void {
  // An example may be chosen before the engine has listed what there is.
  offer(profile, [settings.profile]);
  offer(target, [settings.target ?? ""]);
  profile.value = settings.profile;
  target.value = settings.target ?? "";
  followProfile();
}

export function watchSettings(onChange: () => void): void {
  profile.addEventListener("change", followProfile);
  for (const control of [profile, target, guesses]) control.addEventListener("change", onChange);
}

export function offerCatalogue({ profiles, targets, chatFormats }: Catalogue): void {
  offer(profile, profiles);
  offer(target, targets);
  offer(byId("format", HTMLSelectElement), chatFormats, capitalised);
}

/** As on the command line: `clean` applies guesses, and `fix` only when asked. */
function followProfile(): void {
  guesses.checked = profile.value === "aix";
}

function offer(select: HTMLSelectElement, names: readonly string[], labelOf = (name: string): string => name): void {
  const offered = new Set([...select.options].map(({ value }) => value));
  for (const name of names) if (!offered.has(name)) select.add(new Option(labelOf(name), name));
}
