// Reads one clause by the forms: takes adjuncts off its ends until what is left fits one.
import { listOf } from "../../rules/rule-file.ts";
import { readBan, readManager } from "./bans.ts";
import { readDuty, readReadFirst } from "./duties.ts";
import { fit, FORMS, has, regexOf, type AdjunctKind, type Form, type Groups } from "./grammar.ts";
import { readMessage } from "./messages.ts";
import type { Adjuncts, Meaning, Scene } from "./scene.ts";

const READERS = { ban: readBan, manager: readManager, duty: readDuty, readFirst: readReadFirst };
/** How often one form may lead to another through `means`. */
const MAX_REWORDINGS = 3;

interface Peeled {
  readonly core: string;
  readonly adjuncts: Adjuncts;
}

/** Undefined if neither end of the core is an adjunct. A second one of a kind stays, since it would add a condition. */
function peelOne({ core, adjuncts }: Peeled): Peeled | undefined {
  for (const { kind, cue, says } of FORMS.adjuncts) {
    if (cue && !has(core, cue)) continue;
    if (kind in adjuncts && !["filler", "purpose", "directly", "asked"].includes(kind)) continue;
    for (const source of listOf(says)) {
      const gap = kind === "filler" ? ",? " : ", | (?=<always>(run|use|never|do not) |<command>)";
      const atStart = kind === "purpose" ? undefined : regexOf(`^(${source})(${gap}|$)`).exec(core);
      const found = atStart ?? regexOf(`,? (and (?=before|after))?(${source})$`).exec(core);
      if (!found) continue;
      const rest = atStart ? core.slice(found[0].length) : core.slice(0, found.index);
      return { core: rest, adjuncts: { ...adjuncts, [kind]: found.groups?.value ?? "" } };
    }
  }
  return undefined;
}

function* peelings(text: string, adjuncts: Adjuncts): Generator<Peeled> {
  for (let step: Peeled | undefined = { core: text, adjuncts }; step; step = peelOne(step)) yield step;
}

/** Undefined if something that it names is not at hand. */
function reworded(means: string, groups: Groups, { fillings }: Scene): string | undefined {
  const valueOf = (name: string): string | undefined =>
    name in groups ? (groups[name] ?? "") : fillings[name]?.();
  const names = [...means.matchAll(/\$(\w+)/g)].map(([, name = ""]) => name);
  if (names.some((name) => valueOf(name) === undefined)) return undefined;
  return means.replace(/\$(\w+)/g, (_, name: string) => valueOf(name) ?? "");
}

function suits({ means, takes = [], needs }: Form, adjuncts: Adjuncts): boolean {
  const kinds = Object.keys(adjuncts) as AdjunctKind[];
  if (needs && !needs.some((kind) => kinds.includes(kind))) return false;
  return means !== undefined || kinds.every((kind) => kind === "filler" || takes.includes(kind));
}

function readForm(form: Form, { core, adjuncts }: Peeled, scene: Scene, depth: number): Meaning[] {
  const { cue, says, except, near, means, reader, message } = form;
  const worded = form.readsSpans ? scene.spans.shown(core) : core;
  const groups = suits(form, adjuncts) && (!cue || has(worded, cue)) && fit(worded, says);
  if (!groups || (except && has(worded, except))) return [];
  if (near && !has([scene.passage, ...scene.titles].join("\n"), near)) return [];
  if (reader) return READERS[reader](groups, adjuncts, scene);
  if (message) return readMessage(message, core, groups, scene);
  const text = means && depth < MAX_REWORDINGS ? reworded(means, groups, scene) : undefined;
  return text === undefined ? [] : readClause(FORMS.forms, text, scene, adjuncts, depth + 1);
}

export function readClause(
  forms: readonly Form[],
  text: string,
  scene: Scene,
  given: Adjuncts = {},
  depth = 0,
): Meaning[] {
  for (const peeled of peelings(text, given)) {
    const meanings = forms.flatMap((form) => readForm(form, peeled, scene, depth));
    if (meanings.length > 0) return meanings;
  }
  return [];
}

/** Whether a clause ties what follows it to a condition. "When committing" and "before a push" tie nothing down. */
export function setsCondition(text: string): boolean {
  if (!has(text, "<opensCondition>") || has(text, "^ci will fail") || has(text, "<wideTitle>")) return false;
  const { core, adjuncts } = [...peelings(text, {})].at(-1) ?? { core: text, adjuncts: {} };
  const isTriggered = adjuncts.trigger !== undefined && !fit(adjuncts.trigger, "<anyChange>");
  return isTriggered || adjuncts.branch !== undefined || has(core, "<opensCondition>");
}
