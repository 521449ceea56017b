import { capitalised } from "../../src/engine/wording.ts";
import type { Catalogue, Job } from "../workers/protocol.ts";
import { byId } from "./elements.ts";

const profile = byId("profile", HTMLSelectElement);
const target = byId("target", HTMLSelectElement);
const guesses = byId("guesses", HTMLInputElement);

type Settings = Pick<Job, "profile" | "target" | "guesses">;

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

/** Tabs as ARIA describes them: one stop for Tab, and arrow keys between them. */
export function setUpTabs(list: HTMLElement, onSelect: (name: string) => void): void {
  const tabs = [...list.querySelectorAll<HTMLElement>("[role=tab]")];
  function select(chosen: HTMLElement): void {
    for (const tab of tabs) {
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      byId(tab.getAttribute("aria-controls") ?? "").hidden = tab !== chosen;
    }
    chosen.focus();
    onSelect(chosen.dataset.panel ?? "");
  }
  for (const [index, tab] of tabs.entries()) {
    const moves: Record<string, number> = {
      ArrowLeft: index - 1,
      ArrowRight: (index + 1) % tabs.length,
      Home: 0,
      End: -1,
    };
    tab.onclick = () => select(tab);
    tab.onkeydown = (event) => {
      const move = moves[event.key];
      if (move === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      select(tabs.at(move) ?? tab);
    };
  }
}

const THEME_KEY = "proofmark-theme";

/** The page follows the system until the switch says otherwise. */
export function setUpTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const toggle = byId("theme");
  let choice = withStorage((storage) => storage.getItem(THEME_KEY));
  const isDark = (): boolean => (choice ? choice === "dark" : system.matches);
  function show(): void {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    toggle.ariaPressed = String(isDark());
  }
  toggle.onclick = () => {
    // Switching back to the system's theme follows the system again.
    const chosen = isDark() !== system.matches ? null : system.matches ? "light" : "dark";
    choice = chosen;
    withStorage((storage) => (chosen ? storage.setItem(THEME_KEY, chosen) : storage.removeItem(THEME_KEY)));
    show();
  };
  system.onchange = show;
  show();
}

function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    // A browser may deny storage, and the choice then lasts until the page is closed.
    return undefined;
  }
}
