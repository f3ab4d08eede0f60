import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { NextStep } from "../../../view/text.ts";
import { Spoken } from "./basics.tsx";

const NOTICE_MS = 2000;

function Command({ command, purpose }: NextStep): VNode {
  const code = useRef<HTMLElement>(null);
  const [notice, setNotice] = useState("Copy");

  /** Copies what is shown. Where the browser refuses, the text is left selected for the person to copy. */
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(code.current?.textContent ?? "");
      setNotice("Copied");
    } catch {
      if (code.current) getSelection()?.selectAllChildren(code.current);
      setNotice("Selected");
    }
    setTimeout(() => setNotice("Copy"), NOTICE_MS);
  }

  return (
    <li>
      <button onClick={copy}>
        <span aria-live="polite">{notice}</span>
        <Spoken> {command}</Spoken>
      </button>
      <code ref={code}>{command}</code>
      <span class="muted">{purpose}</span>
    </li>
  );
}

/** Commands for the terminal, each with a button that copies it. */
export function Commands({ steps }: { steps: readonly NextStep[] }): VNode | null {
  if (steps.length === 0) return null;
  return (
    <ul class="commands">
      {steps.map((step) => (
        <Command key={step.command} {...step} />
      ))}
    </ul>
  );
}
