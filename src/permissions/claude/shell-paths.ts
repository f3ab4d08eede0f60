// The paths in a shell line that Claude Code checks: redirections, and the arguments of common file commands.
import { posix } from "node:path";
import { isWithin } from "../../base/path.ts";
import { hasOption, readInvocation } from "../../shell/invocation.ts";
import { plainWords } from "../../shell/stream.ts";
import { builtInTable } from "../../shell/table.ts";
import { alwaysAsked, decidedBy, FREE, lacking, type Decision, type ListEntry } from "../policy.ts";
import { isAmong, isFree } from "./built-ins.ts";
import type { FileUse, TypedCommand, TypedWord } from "./line.ts";
import { isOwnFile, isProtected, type ListsInForce } from "./lists.ts";
import { innermostWords } from "./wrappers.ts";

export const PROTECTED_PATH = "a write to a protected path";

const HERE: TypedWord = { text: ".", value: ".", isGlob: false };

function operandsOf(words: readonly TypedWord[]): TypedWord[] {
  const invocation = readInvocation(plainWords(words.map(({ value }) => value)), builtInTable);
  const { name, subcommands, operands, options } = invocation;
  const hasPattern = isAmong("patternReaders", name) || subcommands[0] === "grep";
  const isPatternGiven = options.some(({ role }) => role === "pattern") || hasOption(invocation, "file");
  const files = [
    ...operands.filter(({ text }) => text !== "").slice(hasPattern && !isPatternGiven ? 1 : 0),
    ...options.flatMap(({ name: option, value }) => (option === "file" && value ? [value] : [])),
  ];
  const searches = ["ls", "find", "rg"].includes(name) || hasOption(invocation, "recursive");
  if (files.length === 0 && searches) return [HERE];
  return files.map(({ text }) => words.find(({ value }) => value === text) ?? { ...HERE, value: text });
}

function filesOf(words: readonly TypedWord[]): FileUse[] {
  const [program = "", second = ""] = words.map(({ value }) => value);
  const isReader = isAmong("readers", program) || isAmong("patternReaders", program);
  const isWriter = isAmong("writers", program) || (program === "sed" && !isFree(words));
  if (!isReader && !isWriter && !(program === "git" && /^(diff|grep)$/.test(second))) return [];
  if (program === "cd" && second === "") return [{ access: "read", word: { ...HERE, value: "~" } }];
  return operandsOf(words).flatMap((word, index, all): FileUse[] => {
    const isSource = index < all.length - 1;
    const reads = !isWriter || program === "sed" || ((program === "cp" || program === "mv") && isSource);
    const edits = isWriter && !(program === "cp" && isSource) && word.value !== "/dev/null";
    return [
      ...(reads ? [{ access: "read", word } as const] : []),
      ...(edits ? [{ access: "edit", word } as const] : []),
    ];
  });
}

/** Walks one line's commands in order, and follows its `cd`. */
export class PathCheck {
  readonly #lists: ListsInForce;
  /** With bare `Bash` allowed, only denies, protected paths and the gravest deletions still count. */
  readonly #allowsAll: boolean;
  #cwd: string;
  #moves = 0;
  #movedByName = false;
  #writes = false;
  #runsGit = false;

  constructor(lists: ListsInForce, allowsAll: boolean) {
    this.#lists = lists;
    this.#allowsAll = allowsAll;
    this.#cwd = lists.cwd;
  }

  check(command: TypedCommand): Decision[] {
    const words = innermostWords(command);
    const program = words[0]?.value ?? "";
    const files = filesOf(words);
    const decisions = [
      ...command.redirections.map((file) => this.#checkFile(file, undefined)),
      ...files.map((file) => this.#checkFile(file, program)),
    ];
    const hasFlags = words.some(({ value }) => value.startsWith("-"));
    if ((program === "cp" || program === "mv") && hasFlags && !this.#allowsAll) {
      decisions.push(alwaysAsked("cp or mv with flags"));
    }
    this.#runsGit ||=
      program === "git" || (program === "xargs" && words.some(({ value }) => value === "git"));
    if (program === "cd") this.#move(files[0]?.word.value ?? ".");
    return decisions;
  }

  /** What the line's changes of folder come to, once all its commands are checked. */
  finish(): Decision {
    if (this.#moves === 0 || this.#allowsAll) return FREE;
    if (this.#moves > 1) return alwaysAsked("more than one cd");
    if (this.#runsGit) return alwaysAsked("cd together with git");
    return this.#writes ? alwaysAsked("cd together with a write") : FREE;
  }

  #move(folder: string): void {
    const target = this.#lists.resolve(folder, this.#cwd);
    if (target === this.#cwd && !folder.includes("..")) return;
    this.#moves++;
    this.#movedByName ||= /^[^./~]/.test(folder);
    this.#cwd = target;
  }

  /** `program` is undefined for a redirection. */
  #checkFile({ access, word }: FileUse, program: string | undefined): Decision {
    const lists = this.#lists;
    // Of a glob, only the folder before its first wildcard is checked.
    const written = word.isGlob ? posix.dirname(`${word.value.split(/[*?[]/)[0]}x`) : word.value;
    const path = lists.resolve(written, this.#cwd);
    const before = lists.resolve(written);
    const denialOf = (each: string): ListEntry | undefined =>
      lists.findPath("deny", access === "read" ? "Read" : "Edit", each);
    // After `cd web`, but not `cd ./web`, a deny is also tried from the folder before it.
    const denial = denialOf(path) ?? (this.#movedByName ? denialOf(before) : undefined);
    if (denial) return decidedBy(denial);
    this.#writes ||= access === "edit";
    if (access === "edit" && isProtected(path)) return alwaysAsked(PROTECTED_PATH);
    const isWhole = !word.isGlob || /(^|\/)\*$/.test(word.value);
    if (/^rm(dir)?$/.test(program ?? "") && isWhole && this.#isVital(path)) {
      return alwaysAsked("deleting the project, the home or a system folder");
    }
    if (this.#allowsAll) return FREE;
    const obstacle = this.#obstacleTo({ access, word }, program);
    if (obstacle) return alwaysAsked(obstacle);
    // After a `cd`, a relative path must also be fine from the folder before it.
    const paths = [path, before];
    const needsEntry = access === "edit" && program === undefined;
    const outside = paths.find((each) => needsEntry || !(lists.isInProject(each) || isOwnFile(each)));
    if (outside === undefined) return FREE;
    const allowance = lists.findPath(
      "allow",
      access === "read" && program !== "cp" ? "Read" : "Edit",
      outside,
    );
    return allowance
      ? decidedBy(allowance)
      : lacking({ kind: access, name: outside, isInProject: lists.isInProject(outside) });
  }

  #isVital(path: string): boolean {
    const { start, home } = this.#lists.folders;
    return isWithin(path, start) || path === home || path.lastIndexOf("/") === 0;
  }

  #obstacleTo({ access, word }: FileUse, program: string | undefined): string | undefined {
    const isRelative = !/^[/~]/.test(word.value);
    if ((word.isGlob || /[$`]/.test(word.value)) && (access === "edit" || program === "cp"))
      return "a glob or a variable in a path to write or delete";
    if (program === undefined && word.text.startsWith("~")) return "~ in a redirection";
    if (/[^./]\/\.\.(\/|$)/.test(word.value)) return ".. inside a path";
    if (!isRelative || this.#moves === 0 || access === "edit") return undefined;
    if (program === undefined) return "cd before a redirection";
    return this.#movedByName && this.#lists.deniesReads
      ? "cd before a read, while a Read entry denies anything"
      : undefined;
  }
}
