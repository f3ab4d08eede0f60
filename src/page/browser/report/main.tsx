// The page that `--html` writes: the front end over data that is embedded in it.
import type { VNode } from "preact";
import { printable } from "../../../base/printable.ts";
import { changed } from "../parts/address.ts";
import { focusSearchOnSlash, Prose } from "../parts/basics.tsx";
import { Header, mount } from "../parts/frame.tsx";
import { Breakdowns } from "./breakdowns.tsx";
import { Calls } from "./calls.tsx";
import { Chart, hasChart } from "./chart.tsx";
import { Comparison } from "./comparison.tsx";
import { Headline } from "./headline.tsx";
import { model, result } from "./model.ts";
import { Notes } from "./notes.tsx";
import { KINDS, revealSection, SectionLink } from "./query.tsx";
import { Rejections } from "./rejections.tsx";
import { Rules } from "./rules.tsx";

const SECTIONS = [
  { id: "change", name: "Change", Content: Comparison, isShown: result.compared },
  { id: "time", name: "Over time", Content: Chart, isShown: hasChart },
  { id: "rules", name: "Rules", Content: Rules, isShown: true },
  { id: "rejections", name: "Rejections", Content: Rejections, isShown: result.rejections.uncaught > 0 },
  { id: "calls", name: "Calls", Content: Calls, isShown: KINDS.length > 0 },
  { id: "breakdowns", name: "Breakdowns", Content: Breakdowns, isShown: true },
  { id: "notes", name: "Notes", Content: Notes, isShown: true },
].filter(({ isShown }) => isShown && !model.emptiness);

function Report(): VNode {
  return (
    <>
      <Header>
        {SECTIONS.length > 0 && (
          <nav aria-label="Sections">
            {SECTIONS.map(({ id, name }) => (
              <SectionLink href={changed({}, id)}>{name}</SectionLink>
            ))}
          </nav>
        )}
      </Header>
      <main>
        <h1>{model.title}</h1>
        {model.emptiness ? (
          <p class="lead">
            <Prose text={model.emptiness} />
          </p>
        ) : (
          <Headline />
        )}
        {SECTIONS.map(({ Content }) => (
          <Content />
        ))}
      </main>
      <footer class="muted">
        Made by hindcast {model.version} on {model.made}. Times are local to that machine.
      </footer>
    </>
  );
}

document.title = `${printable(model.title)} · hindcast`;
document.addEventListener("keydown", focusSearchOnSlash);
mount(Report);
// After a reload or Back, the browser itself returns to where the person was.
const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
if (arrival?.type === "navigate") revealSection();
