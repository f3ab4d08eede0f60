import { appendTo } from "../../base/collections.ts";
import { ANY_DEPTH, isKnown } from "../../event/partial-text.ts";
import { PricedMemo, spend } from "../effort.ts";
import { lazily } from "../../base/lazily.ts";
import { NO, or, some, YES, type Truth } from "../truth.ts";
import { fitPartialPath } from "./partial-path.ts";
import { fitKnownPath, isFileName, parsePathGlob } from "./path-glob.ts";
import type { Folders, PathGlob, Reach } from "./path-glob.ts";
import { expandBraces } from "./tokens.ts";

type Globs = (() => PathGlob)[];

/** With a list this short, looking up costs more than it saves. */
const FEW = 3;

function fitAny(globs: Globs | undefined, path: string, folders: Folders, reach: Reach): Truth {
  if (!globs) return NO;
  spend(globs.length);
  return some(globs, (glob) => fitKnownPath(glob(), path, folders, reach));
}

/** Several globs, of which any may fit. They are filed by the last or the first letter of their file name. */
export class PathIndex {
  readonly #all: Globs = [];
  readonly #fileNames: Globs = [];
  readonly #paths: Globs = [];
  readonly #byLastLetter = new Map<number, Globs>();
  readonly #byFirstLetter = new Map<number, Globs>();
  readonly #others: Globs = [];
  readonly fitsAll: boolean;
  /** Partly known paths are slow to match, and the same few come again and again. */
  readonly #remembered = new PricedMemo<Truth>();

  constructor(written: readonly string[]) {
    const globs = written.flatMap(expandBraces);
    this.fitsAll = globs.some((glob) => glob === "*" || glob === "**" || glob === "/**");
    for (const text of globs) {
      const glob = lazily(() => parsePathGlob(text));
      const name = text.slice(text.lastIndexOf("/") + 1);
      this.#all.push(glob);
      (isFileName(text) ? this.#fileNames : this.#paths).push(glob);
      if (/^(\.*|~)$/.test(name)) this.#others.push(glob);
      else if (!/[*?\]]$/.test(name)) appendTo(this.#byLastLetter, name.charCodeAt(name.length - 1), glob);
      else if (!/^[*?[\\]/.test(name)) appendTo(this.#byFirstLetter, name.charCodeAt(0), glob);
      else this.#others.push(glob);
    }
  }

  fit(path: string, folders: Folders, reach: Reach): Truth {
    if (this.fitsAll) return YES;
    if (!isKnown(path)) return this.#fitPartial(path, folders, reach);
    if (reach === "beneath" || this.#all.length <= FEW) return fitAny(this.#all, path, folders, reach);
    const byLast = this.#byLastLetter.get(path.charCodeAt(path.length - 1));
    const byFirst = this.#byFirstLetter.get(path.charCodeAt(path.lastIndexOf("/") + 1));
    const named = or(fitAny(byLast, path, folders, reach), fitAny(byFirst, path, folders, reach));
    return named === YES ? YES : or(named, fitAny(this.#others, path, folders, reach));
  }

  /** A glob such as `*.pem` needs only the path's last name, and whether a `find` made it, which takes dotfiles too. */
  #fitPartial(text: string, folders: Folders, reach: Reach): Truth {
    const path = text.startsWith("/") ? text : `/${text}`;
    const name = `${path.includes(ANY_DEPTH) ? `/${ANY_DEPTH}` : ""}${path.slice(path.lastIndexOf("/"))}`;
    const byName = this.#remember(`${reach}${name}`, this.#fileNames, (glob) =>
      fitPartialPath(glob, name, folders, reach),
    );
    if (byName === YES) return YES;
    const key = `${reach}\0${folders.root}\0${folders.home}\0${path}`;
    return or(
      byName,
      this.#remember(key, this.#paths, (glob) => fitPartialPath(glob, path, folders, reach)),
    );
  }

  #remember(key: string, globs: Globs, fit: (glob: PathGlob) => Truth): Truth {
    return globs.length === 0 ? NO : this.#remembered.recall(key, () => some(globs, (glob) => fit(glob())));
  }
}
