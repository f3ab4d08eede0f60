// The user's and the project's rule files while they are being edited.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { readExactly, readOnlyPartOf, realPathOf } from "../../connect/config-file.ts";
import { InputError } from "../../base/errors.ts";
import { replaceFile, rewriteFile } from "../../base/files.ts";
import type { Home } from "../../home/home.ts";
import { readRuleText, rulePaths } from "../../home/rule-files.ts";
import type { Workspace } from "../../home/workspace.ts";
import { hasEntry } from "../../rules/edit.ts";
import { RECOMMENDED } from "../../rules/library.ts";
import { parseRuleFile } from "../../rules/parse.ts";
import type { RuleDefinition } from "../../rules/rule-file.ts";
import type { RulesHere } from "./here.ts";
import type { RuleChange } from "./result.schema.ts";
import { nameFor, usedFilesIn } from "./used-files.ts";

export type Editable = "user" | "project";

export interface FileDraft {
  readonly path: string;
  readonly before: string | undefined;
  readonly keptRecommended: boolean;
  text: string;
}

export class RuleDrafts {
  readonly #home: Home;
  readonly #cwd: string;
  readonly #here: RulesHere;
  readonly #drafts = new Map<Editable, FileDraft>();

  constructor({ home, cwd }: Workspace, here: RulesHere) {
    this.#home = home;
    this.#cwd = cwd;
    this.#here = here;
  }

  edit(scope: Editable, change: (text: string) => string): void {
    const draft = this.#peek(scope);
    draft.text = change(draft.text);
    this.#drafts.set(scope, draft);
  }

  /** The file as it was found. Where there is none, `before` is undefined and `text` is what a new one starts with. */
  read(scope: Editable): Readonly<FileDraft> {
    this.edit(scope, (text) => text);
    return this.#peek(scope);
  }

  hasEntry(scope: Editable, id: string): boolean {
    return hasEntry(this.#peek(scope).text, id);
  }

  /** The rules that the file would give now, those of its packs included. */
  rulesOf(scope: Editable): readonly RuleDefinition[] {
    const { path: file, text } = this.#peek(scope);
    return parseRuleFile({ scope, path: `${file} (left unchanged)`, text }, readRuleText).rules;
  }

  /** The rules that one entry under `use:` gives. */
  rulesOfUsed(scope: Editable, entry: string): readonly RuleDefinition[] {
    const text = JSON.stringify({ use: entry });
    return parseRuleFile({ scope, path: this.#peek(scope).path, text }, readRuleText).rules;
  }

  /** The entry under `use:` for a file that is named from `folder`: the present one, or else a new one. */
  useOfFile(scope: Editable, name: string, folder = this.#cwd): string {
    const { path: user, text } = this.#peek(scope);
    const wanted = nameFor(user, folder, name);
    const placeOf = (entry: string): string =>
      path.resolve(path.dirname(user), entry.replace(/^~(?=\/)/, homedir));
    return usedFilesIn(text).find((entry) => placeOf(entry) === placeOf(wanted)) ?? wanted;
  }

  /** Writes nothing unless every file is valid and can be written. */
  save(): RuleChange["files"] {
    const changed = [...this.#drafts].filter(([, { text, before }]) => text !== before);
    for (const [scope, draft] of changed) {
      this.rulesOf(scope);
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

  #peek(scope: Editable): FileDraft {
    return this.#drafts.get(scope) ?? this.#open(scope);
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
