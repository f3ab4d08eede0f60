import type { VNode } from "preact";
import { view } from "../../parts/address.ts";
import { Findings } from "./findings.tsx";
import { Search } from "./search.tsx";
import { Session } from "./session.tsx";
import { Sessions } from "./sessions.tsx";

const FINDINGS = { id: "history", name: "Findings", Content: Findings };
const SESSIONS = { id: "history/sessions", name: "Sessions", Content: Sessions };
const VIEWS = [FINDINGS, { id: "history/find", name: "Find", Content: Search }, SESSIONS];

export function History(): VNode {
  const isSession = view() === "history/session";
  const current = isSession ? SESSIONS : (VIEWS.find(({ id }) => id === view()) ?? FINDINGS);
  return (
    <div class={isSession ? "" : "narrow-view"}>
      <nav class="tabs" aria-label="Views of the past">
        {VIEWS.map(({ id, name }) => (
          <a href={`#${id}`} aria-current={id === current.id ? "page" : undefined}>
            {name}
          </a>
        ))}
      </nav>
      {isSession ? <Session /> : <current.Content />}
    </div>
  );
}
