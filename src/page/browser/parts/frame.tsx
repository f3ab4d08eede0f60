import { options, render, type ComponentChildren, type VNode } from "preact";
import { printableLines } from "../../../base/printable.ts";
import { followAddress, redraw } from "./address.ts";
import { keep, recall } from "./storage.ts";

/** Every text on the page passes here, and has its control characters and direction marks spelled out. */
function spellOutControls(node: VNode): void {
  if (node.type === null) Object.assign(node, { props: printableLines(String(node.props)) });
}

export function mount(Page: () => VNode): void {
  options.vnode = spellOutControls;
  const root = document.body.appendChild(document.createElement("div"));
  followAddress(() => {
    document.documentElement.dataset.theme = recall("theme") ?? "";
    render(<Page />, root);
  });
}

/** The theme is the system's until this is pressed. */
function ThemeButton(): VNode {
  const chosen = recall("theme");
  const isDark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  function toggle(): void {
    keep("theme", isDark ? "light" : "dark");
    redraw();
  }
  return <button class="theme" aria-label="Dark theme" aria-pressed={isDark} onClick={toggle} />;
}

export function Header({ children }: { children: ComponentChildren }): VNode {
  return (
    <header>
      <b class="wordmark">hindcast</b>
      {children}
      <ThemeButton />
    </header>
  );
}
