export type Child = Node | string | false | undefined | Child[];

type Tags = HTMLElementTagNameMap;
type Attributes = Record<string, string | false | undefined>;

/** The only way that anything gets onto the page: a string becomes a text node, never markup. */
export function el<Tag extends keyof Tags>(tag: Tag, classOrAttributes: string | Attributes, ...children: Child[]) {
  const element = document.createElement(tag);
  const attributes = typeof classOrAttributes === "string" ? { class: classOrAttributes } : classOrAttributes;
  for (const [name, value] of Object.entries(attributes)) if (value) element.setAttribute(name, value);
  element.append(...nodesOf(children));
  return element;
}

const nodesOf = (child: Child): (Node | string)[] =>
  Array.isArray(child) ? child.flatMap(nodesOf) : child ? [child] : [];

/** For a screen reader, where the eye has a shape or a position to go by. */
export const spoken = (text: string) => el("span", "spoken", `${text} `);

export const dotted = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(" · ");

/** A busy button is not `disabled`, which would drop the keyboard's focus. */
export function button(attributes: Attributes, isBusy: boolean, act: () => void, ...children: Child[]) {
  const element = el("button", { ...attributes, type: "button", "aria-disabled": isBusy && "true" }, children);
  element.addEventListener("click", ({ detail: clicks }) => {
    if (!isBusy && clicks < 2) act();
  });
  return element;
}

/** Replaces what is shown. An element with an id keeps the focus, and stays folded or unfolded. */
export function redrawIn(root: HTMLElement, content: Child): void {
  const focused = document.hasFocus() && document.activeElement?.id;
  const folds = new Map([...root.querySelectorAll("details")].map(({ id, open }) => [id, open]));
  root.replaceChildren(...nodesOf(content));
  for (const fold of root.querySelectorAll("details")) fold.open = folds.get(fold.id) ?? fold.open;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
