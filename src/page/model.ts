import type { PageData } from "./data/types.ts";
import type { GivenFlags } from "../view/selection.ts";
import type { Naming } from "../view/examples.ts";

/** What the page's script reads: the data, and the wording that it shares with the terminal. */
export interface Model extends PageData {
  readonly title: string;
  readonly invocation: GivenFlags;
  readonly naming: Naming;
  readonly made: string;
  readonly version: string;
  /** The first and the last day, as a phrase. */
  readonly days: string;
  /** Why there is nothing to show, if that is so. */
  readonly emptiness: string | undefined;
  /** For each of `result.rules`, its advice in a few words. */
  readonly advice: readonly string[];
  readonly facts: readonly (readonly [label: string, value: string])[];
}

export const MODEL_ID = "model";
