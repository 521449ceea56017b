import { byId } from "./elements.ts";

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
