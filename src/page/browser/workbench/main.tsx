// What `hindcast ui` serves: the front end over a server that it asks.
import type { VNode } from "preact";
import { view } from "../parts/address.ts";
import { focusSearchOnSlash } from "../parts/basics.tsx";
import { Header, mount } from "../parts/frame.tsx";
import { History } from "./history/history.tsx";
import { Live } from "./live.tsx";
import { Overview } from "./overview.ts";
import { Rules } from "./rules/rules.tsx";
import { Answered, useAnswer, useRefreshOnReturn } from "./server.tsx";

const RULES = { id: "rules", name: "Rules", Content: Rules };
const PARTS = [
  RULES,
  { id: "history", name: "History", Content: History },
  { id: "live", name: "Live", Content: Live },
];

/** The link to a part leads to where the person left it. */
const lastAddresses = new Map<string, string>();

function Workbench(): VNode {
  const overview = useAnswer("overview", {});
  useRefreshOnReturn();
  const current = PARTS.find(({ id }) => id === view().split("/")[0]) ?? RULES;
  if (view() !== "") lastAddresses.set(current.id, location.hash);
  document.title = `${current.name} · hindcast`;
  return (
    <>
      <Header>
        <nav class="parts" aria-label="Workbench">
          {PARTS.map(({ id, name }) => (
            <a href={lastAddresses.get(id) ?? `#${id}`} aria-current={id === current.id ? "page" : undefined}>
              {name}
            </a>
          ))}
        </nav>
      </Header>
      <main>
        <h1 class="spoken">{current.name}</h1>
        <Answered answer={overview}>
          {(result) => (
            <Overview.Provider value={result}>
              <current.Content />
            </Overview.Provider>
          )}
        </Answered>
      </main>
    </>
  );
}

document.addEventListener("keydown", focusSearchOnSlash);
mount(Workbench);
