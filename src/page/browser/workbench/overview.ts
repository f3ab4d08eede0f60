import { createContext } from "preact";
import type { MethodResult } from "../../../commands/ui/methods.ts";

/** The projects and agents that there are to choose from. */
export const Overview = createContext<MethodResult<"overview">>({
  projects: [],
  here: undefined,
  agents: [],
});

/** Stands for every project where the address names one. */
export const ALL_PROJECTS = "*";
