// Remembers the text of small files that a session writes, so that `message` can read `git commit -F msg.txt`.
import { ANY_TEXT } from "../event/partial-text.ts";
import type { CallStep } from "../event/step.ts";
import { mayGiveMessage, textAfter } from "../rules/pattern/messages.ts";
import type { RuleSet } from "../rules/rule-set.ts";
import { PROJECT, type State } from "./state.ts";

/** Source files are left out: they hold no message, and their text would fill the state. */
const MAY_HOLD_MESSAGE =
  /^(\/private)?\/tmp\/[^/]+$|\/(\.?[^/.]+|[^/]*\.(md|markdown|txt|log|te?mp|msg|message|body))$/i;
const MAX_CHARACTERS = 16_384;

/** Rules that look at the whole project are folded apart from any session, so they need the texts there too. */
function scopesOf(rules: RuleSet, { session }: CallStep): string[] {
  return rules.projectRules().readsMessages ? [session.key, PROJECT] : [session.key];
}

function textOf(rules: RuleSet, state: State, step: CallStep, path: string): string | undefined {
  const texts = scopesOf(rules, step).map((scope) => state.get(scope, `text ${step.session.key} ${path}`));
  return texts.find((text) => typeof text === "string");
}

export function noteWrites(rules: RuleSet, state: State, step: CallStep): void {
  if (!rules.readsMessages) return;
  for (const action of step.actions) {
    const { effect, target } = action;
    const changes = effect === "write" || effect === "download" || effect === "delete";
    if (!changes || !MAY_HOLD_MESSAGE.test(target)) continue;
    const text = textAfter(action, textOf(rules, state, step, target));
    const kept = text === ANY_TEXT || text.length > MAX_CHARACTERS ? undefined : text;
    for (const scope of scopesOf(rules, step)) state.set(scope, `text ${step.session.key} ${target}`, kept);
  }
}

/** The step, able to tell what the session has written. */
export function withWrittenText(rules: RuleSet, state: State, step: CallStep): CallStep {
  if (!rules.readsMessages || !step.actions.some(mayGiveMessage)) return step;
  // A stored step decodes its parts in methods, which a spread would lose.
  return Object.assign(Object.create(step) as CallStep, {
    writtenText: (path: string) => textOf(rules, state, step, path),
  });
}
