// The user's and the project's rule files while they are being edited.
import { existsSync } from "node:fs";
import path from "node:path";
import { readExactly, readOnlyPartOf, realPathOf } from "../../connect/config-file.ts";
import { InputError } from "../../base/errors.ts";
import { replaceFile, rewriteFile } from "../../base/files.ts";
import type { Home } from "../../home/home.ts";
import { rulePaths } from "../../home/rule-files.ts";
import { RECOMMENDED } from "../../rules/library.ts";
import { parseRuleFile } from "../../rules/parse.ts";
import type { RulesHere } from "./here.ts";
import type { RuleChange } from "./result.schema.ts";

export type Editable = "user" | "project";

interface FileDraft {
  readonly path: string;
  readonly before: string | undefined;
  readonly keptRecommended: boolean;
  text: string;
}

export class RuleDrafts {
  readonly #home: Home;
  readonly #here: RulesHere;
  readonly #drafts = new Map<Editable, FileDraft>();

  constructor(home: Home, here: RulesHere) {
    this.#home = home;
    this.#here = here;
  }

  edit(scope: Editable, change: (text: string) => string): void {
    const draft = this.#drafts.get(scope) ?? this.#open(scope);
    draft.text = change(draft.text);
    this.#drafts.set(scope, draft);
  }

  /** Writes nothing unless every file is valid and can be written. */
  save(): RuleChange["files"] {
    const changed = [...this.#drafts].filter(([, { text, before }]) => text !== before);
    for (const [scope, draft] of changed) {
      parseRuleFile({ scope, path: `${draft.path} (left unchanged)`, text: draft.text });
      const obstacle = readOnlyPartOf(realPathOf(draft.path));
      if (obstacle) throw new InputError(`${obstacle} is read-only, so nothing was changed.`);
    }
    return changed.map(([scope, { path: file, text, before, keptRecommended }]) => {
      const created = before === undefined;
      if (created && scope === "user" && !existsSync(path.dirname(file))) replaceFile(file, text);
      else rewriteFile(realPathOf(file), text);
      return { path: file, created, keptRecommended };
    });
  }

  /** `recommended` applies only while there is no rule file, so a new file starts with `use: [recommended]` to keep it. */
  #open(scope: Editable): FileDraft {
    const file = rulePaths(this.#home, undefined, this.#here.root)[scope] ?? "";
    const before = readExactly(file);
    const hadDefault = scope === "user" || this.#here.files.some((one) => one.scope === "default");
    const keptRecommended = before === undefined && hadDefault;
    return {
      path: file,
      before,
      keptRecommended,
      text: before ?? (keptRecommended ? `use:\n  - ${RECOMMENDED}\n` : ""),
    };
  }
}
