type Child = Node | string | false | undefined;

/** Strings become text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

export function button(className: string, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  return Object.assign(make("button", className, ...children), { type: "button", onclick: onClick });
}

export function byId<T extends HTMLElement>(id: string, kind: new () => T): T;
export function byId(id: string): HTMLElement;
export function byId(id: string, kind = HTMLElement): HTMLElement {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`index.html has no ${kind.name} with the id ${id}`);
}

/** The value of the radio button that is on in `group`. */
export function chosenIn<Value extends string>(group: HTMLElement): Value {
  return group.querySelector<HTMLInputElement>("input:checked")?.value as Value;
}

export function emptyNote(title: string, detail: string): HTMLElement {
  return make("div", "empty-note", make("strong", "", title), make("p", "", detail));
}

const PAGE_SIZE = 300;

/** A list that grows on request, since thousands of rows on every keystroke would stall the page. */
export function pagedList<T>(className: string, items: readonly T[], rowOf: (item: T) => HTMLElement): HTMLElement {
  const list = make("ul", className);
  const more = button("button more", () => {
    const firstNew = list.children.length;
    grow();
    const row = list.children[firstNew] as HTMLElement;
    row.tabIndex = -1;
    row.focus();
  });
  function grow(): void {
    list.append(...items.slice(list.children.length, list.children.length + PAGE_SIZE).map(rowOf));
    const left = items.length - list.children.length;
    more.textContent = `Show more (${left.toLocaleString("en")} left)`;
    more.hidden = left === 0;
  }
  grow();
  return make("div", "", list, more);
}

const NOTICE_MS = { done: 4000, problem: 10_000 };

let noticeTimer: number | undefined;

/** Says for a moment what came of an action, also to a screen reader. */
export function notify(message: string, kind: keyof typeof NOTICE_MS = "done"): void {
  const notice = byId("notice");
  notice.textContent = message;
  notice.dataset.kind = kind;
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => notice.replaceChildren(), NOTICE_MS[kind]);
}
