import { byId } from "./elements.ts";

const KEY = "proofmark-theme";

/** The page follows the system until the switch says otherwise. */
export function setUpTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const toggle = byId("theme");
  let choice = withStorage((storage) => storage.getItem(KEY));
  const isDark = (): boolean => (choice ? choice === "dark" : system.matches);
  function show(): void {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    toggle.ariaPressed = String(isDark());
  }
  toggle.onclick = () => {
    // Switching back to the system's theme follows the system again.
    const chosen = isDark() !== system.matches ? null : system.matches ? "light" : "dark";
    choice = chosen;
    withStorage((storage) => (chosen ? storage.setItem(KEY, chosen) : storage.removeItem(KEY)));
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
