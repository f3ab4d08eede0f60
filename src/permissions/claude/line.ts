// A shell line as Claude Code reads it: the commands as they were typed, and any syntax that it will not vouch for.
import type * as Shell from "unbash";
import { isKnown } from "../../event/partial-text.ts";
import { parseScripts } from "../../shell/parse.ts";
import { QUOTED_TEXT } from "../policy.ts";
import { isAmong } from "./built-ins.ts";

export interface TypedWord {
  /** As typed, with its quotes. */
  readonly text: string;
  /** Without quotes. `$HOME` is `~`. */
  readonly value: string;
  readonly isGlob: boolean;
}

export interface FileUse {
  readonly access: "read" | "edit";
  readonly word: TypedWord;
}

export interface TypedCommand {
  /** As typed, with its redirections. */
  readonly source: string;
  /** As typed, without the redirections after it. */
  readonly text: string;
  /** The variables that are set for it, as typed. */
  readonly assignments: readonly string[];
  readonly words: readonly TypedWord[];
  readonly redirections: readonly FileUse[];
}

export interface TypedLine {
  readonly commands: readonly TypedCommand[];
  /** Why no prefix allows the line. */
  readonly obstacle: string | undefined;
  /** False if the obstacle keeps Claude Code from checking the line's paths. A group or `&` does not. */
  readonly isReadable: boolean;
  readonly isPiped: boolean;
}

const LONGEST_LINE = 10_000;
const DEEPEST_NESTING = 50;
const SUBSTITUTION = "a command substitution";
const VARIABLE = "a variable";
const QUOTED_HEREDOC = /^\$\(cat <<\s*(['"])(\w+)\1\n[^]*\n\2\s*\)$/;

const MESSAGE_FLAG = /^(-[a-z]*m|--message|--body|--title)$/;

/** `"$(cat <<'EOF' …)"`, the usual way to give a commit's message. */
function isWholeHeredoc(word: string): boolean {
  return word.startsWith('"') && QUOTED_HEREDOC.test(word.slice(1, -1));
}

/** Finds `{"a": 1}` outside quotes, which includes the body of a heredoc. */
function hasQuoteAfterBrace(source: string): boolean {
  const masked = source.replace(QUOTED_TEXT, (quoted) => (quoted.startsWith("\\") ? "" : '"'));
  return masked
    .split("}")
    .some((stretch) => stretch.includes("{") && stretch.includes('"', stretch.indexOf("{")));
}

class LineReader {
  readonly commands: TypedCommand[] = [];
  obstacle: string | undefined;
  isReadable = true;
  isPiped = false;
  /** The variables that this line sets from a command's output. They may stand inside quoted text. */
  readonly #captured = new Set<string>();
  #source: string;
  #depth = 0;
  /** More than 1 within a substitution. */
  #scripts = 0;

  constructor(source: string) {
    this.#source = source;
  }

  refuse(obstacle: string): void {
    this.obstacle ??= obstacle;
    this.isReadable = false;
  }

  script(script: Shell.ParsedScript | undefined): void {
    if (!script || script.errors?.length) this.refuse("a syntax error");
    const outer = this.#source;
    this.#source = script?.source ?? outer;
    this.#scripts++;
    this.#each(script?.commands ?? []);
    this.#scripts--;
    this.#source = outer;
  }

  #each(nodes: readonly (Shell.SyntaxNode | undefined)[]): void {
    if (this.#depth === DEEPEST_NESTING) return this.refuse("deep nesting");
    this.#depth++;
    for (const node of nodes) if (node) this.#node(node);
    this.#depth--;
  }

  #node(node: Shell.SyntaxNode): void {
    switch (node.type) {
      case "Command":
        return this.#command(node);
      case "Statement":
        if (node.background) this.obstacle ??= "a command in the background";
        return this.#each([node.command]);
      case "Pipeline":
        this.isPiped ||= node.commands.length > 1;
        if (node.commands.length > 1 && this.#scripts > 1)
          this.obstacle ??= "a pipe in a command substitution";
        return this.#each(node.commands);
      case "AndOr":
      case "CompoundList":
        return this.#each(node.commands);
      case "If":
        return this.#each([node.clause, node.then, ...node.elif, node.else]);
      case "Elif":
        return this.#each([node.clause, node.then]);
      case "While":
        return this.#each([node.clause, node.body]);
      case "For":
        for (const word of node.wordlist ?? []) this.#wordOrOutput(word);
        return this.#each([node.body]);
      case "Subshell":
      case "BraceGroup":
        this.obstacle ??= "a group in parentheses or braces";
        return this.#each([node.body]);
      case "Redirected":
        if (node.redirects.some((redirect) => this.#redirection(redirect)))
          this.refuse("a redirected group or loop");
        return this.#each([node.command]);
      case "TestCommand":
        if (/[$`]/.test(this.#source.slice(node.pos, node.end))) this.refuse(VARIABLE);
        return;
      case "Case":
        this.refuse("a case statement");
        return this.#each(node.items.map(({ body }) => body));
      default:
        this.refuse("a function, or other rare syntax");
        if ("body" in node && typeof node.body === "object") this.#each([node.body]);
    }
  }

  #command(node: Shell.Command): void {
    const assignments = node.prefix.filter((part) => part.type === "Assignment");
    for (const assignment of assignments) this.#assignment(assignment, node.name === undefined);
    const typed = [...(node.name ? [node.name] : []), ...node.args];
    const words = typed.map((word) => (word.type === "Word" ? this.#word(word) : this.#declared(word)));
    if (
      words.some(
        (word, index) => isWholeHeredoc(word.text) && !MESSAGE_FLAG.test(words[index - 1]?.value ?? ""),
      )
    )
      this.refuse("a heredoc as an argument, other than a message");
    const redirections = node.redirects.flatMap((redirect) => this.#redirection(redirect) ?? []);
    const end = typed.at(-1)?.end ?? node.end;
    if (node.redirects.some(({ pos }) => pos < end && pos > (node.name?.pos ?? end)))
      this.refuse("a redirection between arguments");
    if (words.length + redirections.length === 0) return;
    const text = this.#source.slice(node.pos, end).replace(/ ?\\\n */g, " ");
    const source = this.#source.slice(node.pos, node.end);
    this.commands.push({
      source,
      text,
      assignments: assignments.map((each) => each.text),
      words,
      redirections,
    });
  }

  #assignment({ name, value }: Shell.Assignment, standsAlone: boolean): void {
    if (value.type !== "Word" || (standsAlone && /^(PATH|IFS)$/.test(name))) return this.refuse(VARIABLE);
    if (!standsAlone) this.#word(value);
    else if (this.#wordOrOutput(value)) this.#captured.add(name);
  }

  /** The `A=1` of `export A=1`. */
  #declared(assignment: Shell.Assignment): TypedWord {
    if (/[$`(]/.test(assignment.text)) this.refuse(VARIABLE);
    return { text: assignment.text, value: assignment.text, isGlob: false };
  }

  /** Reads a word that may be a bare `$(…)`, and tells whether it is. */
  #wordOrOutput(word: Shell.Word): boolean {
    const [part, other] = word.parts ?? [];
    const isOutput = part?.type === "CommandExpansion" && !other;
    if (isOutput) this.script(part.script);
    else this.#word(word);
    return isOutput;
  }

  #redirection(redirect: Shell.Redirection): FileUse | undefined {
    if (redirect.type === "HereDoc") return void this.#heredoc(redirect);
    const word = redirect.target && this.#word(redirect.target);
    if (!word || redirect.type === "HereString" || word.value === "/dev/null") return undefined;
    if (redirect.operator.endsWith("&") && /^(\d+|-)$/.test(word.value)) return undefined;
    return { access: redirect.operator === "<" ? "read" : "edit", word };
  }

  #heredoc({ delimiter, body }: Shell.HereDoc): void {
    if (!delimiter?.quoted) this.refuse("a heredoc that is not quoted");
    else if (/^[ \t]*\S/.test(this.#source.slice(delimiter.end)))
      this.refuse("more after a heredoc on its line");
    for (const part of body.parts ?? []) if (part.type === "CommandExpansion") this.script(part.script);
  }

  #word({ text, value, parts = [] }: Shell.Word): TypedWord {
    for (const part of parts) this.#part(part);
    if (/\n[ \t]*#/.test(text) && !isWholeHeredoc(text.replace(/^[\w-]+=/, "")))
      this.refuse("a # that starts a quoted line");
    if (text.includes("{") && /^[^{]*\{.*(,|\.\.)/.test(text.replace(QUOTED_TEXT, "")))
      this.refuse("a brace pattern");
    const isGlob = parts.some(({ type }) => type === "Glob");
    return { text, value: value.replace(/^\$HOME\b/, "~"), isGlob };
  }

  #part(part: Shell.WordPart): void {
    switch (part.type) {
      case "Literal":
      case "Glob":
      case "SingleQuoted":
        return;
      case "DoubleQuoted":
        return this.#quoted(part.parts);
      case "SimpleExpansion":
        return part.text === "$HOME" ? undefined : this.refuse(VARIABLE);
      case "ParameterExpansion":
        return this.refuse(VARIABLE);
      case "ArithmeticExpansion":
        return /[a-z_]/i.test(part.text) ? this.refuse(VARIABLE) : undefined;
      case "CommandExpansion":
      case "ProcessSubstitution":
        this.refuse(SUBSTITUTION);
        return this.script(part.script);
      case "BraceExpansion":
      case "ExtendedGlob":
        return this.refuse("a brace pattern");
      case "AnsiCQuoted":
      case "LocaleString":
        return this.refuse("text with escape codes");
    }
  }

  /** Beside plain text, a substitution is one more command and some variables are taken. Alone, neither is. */
  #quoted(parts: readonly Shell.DoubleQuotedChild[]): void {
    const hasText = parts.some(({ type }) => type === "Literal");
    for (const part of parts) {
      const name = part.type === "SimpleExpansion" ? part.text.slice(1) : "";
      if (part.type === "CommandExpansion" && parts.length === 1 && QUOTED_HEREDOC.test(part.text)) continue;
      if (hasText && (this.#captured.has(name) || isAmong("quotableVariables", name))) continue;
      if (hasText && part.type === "CommandExpansion" && !QUOTED_HEREDOC.test(part.text))
        this.script(part.script);
      else this.#part(part);
    }
  }
}

export function readLine(typed: string): TypedLine {
  const source = typed.replaceAll("\r\n", "\n");
  const reader = new LineReader(source);
  const limits = { pastLimits: false };
  const [script] = parseScripts(source, limits);
  if (limits.pastLimits || source.length > LONGEST_LINE || !isKnown(source))
    reader.refuse("a very long line");
  else if (/(?<!\\)\\[ \t]/.test(source)) reader.refuse("a backslash before a space");
  else if (hasQuoteAfterBrace(source)) reader.refuse("a quote after an opening brace");
  if (source !== "") reader.script(script);
  return reader;
}
