// The filters that choose a part of the history.
import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Selection } from "../../../../replay/filter.ts";
import { param } from "../../parts/address.ts";
import { ChoiceFilter, TextFilter } from "../../parts/basics.tsx";
import { Overview } from "../overview.ts";

/** A list is asked for once the typing has stopped for this long. */
export const TYPING = { delayMs: 200 };

export function selectionInAddress(): Omit<Selection, "from"> {
  const project = param("project");
  return {
    project,
    allProjects: !project,
    agent: param("agent"),
    since: param("since"),
    until: param("until"),
  };
}

export function SelectionFilters(): VNode {
  const { projects, agents } = useContext(Overview);
  return (
    <>
      <ChoiceFilter label="Project" name="project" choices={projects} />
      <ChoiceFilter label="Agent" name="agent" choices={agents} />
      <TextFilter label="Since" name="since" hint="30d" />
      <TextFilter label="Until" name="until" hint="2026-11-01" />
    </>
  );
}
