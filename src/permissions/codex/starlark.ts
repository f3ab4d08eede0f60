// Runs the part of Starlark that rule files use: calls, variables, lists, `+`, `split`, loops and `def`.

export type StarlarkValue = string | readonly StarlarkValue[] | undefined;

export interface StarlarkCall {
  readonly positional: readonly StarlarkValue[];
  readonly named: Readonly<Record<string, StarlarkValue>>;
  readonly line: number;
}

export class StarlarkProblem extends Error {
  readonly line: number;
  /** False where the file may be valid, and only goes beyond what is run here. */
  readonly isError: boolean;

  constructor(message: string, line: number, isError: boolean) {
    super(message);
    this.line = line;
    this.isError = isError;
  }
}

interface SourceToken {
  readonly text: string;
  readonly line: number;
  /** Set on the first token of a statement: its column. */
  readonly indent: number | undefined;
}

type Callable = (call: StarlarkCall) => StarlarkValue;
type Names = Map<string, StarlarkValue | Callable>;
type Code = (names: Names) => StarlarkValue;

const TOKEN = /#.*|\\?\n|[rf]?(?:"""[^]*?"""|'''[^]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|\w+|\S/g;
const MOST_STEPS = 200_000;
const MOST_DEPTH = 50;

function tokensOf(source: string): SourceToken[] {
  const tokens: SourceToken[] = [];
  let [line, depth] = [1, 0];
  let lineStart: number | undefined = 0;
  for (const { 0: text, index } of source.matchAll(TOKEN)) {
    if (text === "\n" && depth === 0) lineStart = index + 1;
    else if (!/^(#|\\?\n)/.test(text)) {
      tokens.push({ text, line, indent: lineStart === undefined ? undefined : index - lineStart });
      lineStart = undefined;
      depth += "([{".includes(text) ? 1 : ")]}".includes(text) ? -1 : 0;
    }
    line += text.split("\n").length - 1;
  }
  if (depth !== 0) throw new StarlarkProblem("a bracket is not closed", tokens.at(-1)?.line ?? 1, true);
  return tokens;
}

function stringOf(literal: string): Code {
  const [, prefix, , body = ""] = /^([rf]?)("""|'''|"|')(.*)\2$/s.exec(literal) ?? [];
  const unescaped = (_: string, letter: string): string => ({ n: "\n", t: "\t" })[letter] ?? letter;
  const text = prefix === "r" ? body : body.replace(/\\([nt"'\\])/g, unescaped);
  return (names) =>
    prefix === "f" ? text.replace(/\{(\w+)\}/g, (_, name) => String(names.get(name))) : text;
}

/** Turns tokens into functions that run them. */
class Compiler {
  readonly #tokens: readonly SourceToken[];
  #at = 0;
  #steps = 0;
  #depth = 0;

  constructor(tokens: readonly SourceToken[]) {
    this.#tokens = tokens;
  }

  /** Each statement runs as soon as it is read, so that the rules before a problem are known. */
  run(names: Names): void {
    while (this.#at < this.#tokens.length) this.#statement()(names);
  }

  get #line(): number {
    return (this.#tokens[this.#at] ?? this.#tokens.at(-1))?.line ?? 1;
  }

  #beyond(what = `\`${this.#tokens[this.#at]?.text ?? "the end"}\``): never {
    throw new StarlarkProblem(what, this.#line, false);
  }

  /** Counts the work done, so that no file takes long. */
  #spend(steps: number): void {
    if ((this.#steps += steps) > MOST_STEPS) this.#beyond("so many steps");
  }

  #nested<Result>(work: () => Result): Result {
    if (++this.#depth > MOST_DEPTH) this.#beyond("such deep nesting");
    const result = work();
    this.#depth--;
    return result;
  }

  /** Takes the next token if it is this one and goes on with the same statement. */
  #takes(text: string): boolean {
    const token = this.#tokens[this.#at];
    const isNext = token?.text === text && token.indent === undefined;
    if (isNext) this.#at++;
    return isNext;
  }

  #expect(text: string): void {
    if (!this.#takes(text)) this.#beyond();
  }

  #name(): string {
    const text = this.#tokens[this.#at]?.text ?? "";
    if (!/^[a-z_]\w*$/i.test(text) || /^(if|return|load|lambda|not)$/.test(text)) this.#beyond();
    this.#at++;
    return text;
  }

  #separated<Item>(close: string, item: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.#takes(close)) {
      items.push(item());
      if (!this.#takes(",") && this.#tokens[this.#at]?.text !== close) this.#beyond();
    }
    return items;
  }

  #statement(): Code {
    const { text, indent = 0 } = this.#tokens[this.#at] ?? {};
    if (text === "for" || text === "def") {
      this.#at++;
      return text === "def" ? this.#definition(indent) : this.#loop(() => this.#block(indent));
    }
    if (this.#tokens[this.#at + 1]?.text !== "=") return this.#expression();
    const name = this.#name();
    this.#expect("=");
    const value = this.#expression();
    return (names) => void names.set(name, value(names));
  }

  #block(outerIndent: number): Code {
    this.#expect(":");
    const body = [this.#nested(() => this.#statement())];
    while ((this.#tokens[this.#at]?.indent ?? 0) > outerIndent)
      body.push(this.#nested(() => this.#statement()));
    return (names) => void body.forEach((statement) => statement(names));
  }

  #definition(indent: number): Code {
    const name = this.#name();
    this.#expect("(");
    const parameters = this.#separated(")", () => this.#argument(() => this.#name()));
    const body = this.#block(indent);
    return (names) =>
      void names.set(name, ({ positional, named }) => {
        const inner = new Map(names);
        parameters.forEach(({ key, value }, index) => {
          const parameter = key ?? String(value);
          const byDefault = typeof value === "function" ? value(names) : undefined;
          inner.set(parameter, positional[index] ?? named[parameter] ?? byDefault);
        });
        return this.#nested(() => body(inner));
      });
  }

  /** `key = value`, or else what `bare` reads. */
  #argument<Bare>(bare: () => Bare): { key: string | undefined; value: Code | Bare } {
    if (this.#tokens[this.#at + 1]?.text !== "=") return { key: undefined, value: bare() };
    const key = this.#name();
    this.#expect("=");
    return { key, value: this.#expression() };
  }

  /** Reads `a, b in LIST`. The loop gives the list of what its body gave. */
  #loop(readBody: () => Code): Code {
    const targets = this.#separated("in", () => this.#name());
    const [list, body] = [this.#expression(), readBody()];
    return (names) => {
      const items = list(names);
      if (typeof items !== "object") this.#beyond("a loop over something other than a list");
      return items.map((item) => {
        this.#spend(1);
        targets.forEach((target, index) => names.set(target, targets.length === 1 ? item : item?.[index]));
        return body(names);
      });
    };
  }

  #expression(): Code {
    const terms = [this.#nested(() => this.#term())];
    while (this.#takes("+")) terms.push(this.#nested(() => this.#term()));
    if (terms.length === 1 && terms[0]) return terms[0];
    return (names) => {
      const values = terms.map((term) => term(names));
      const sum = typeof values[0] === "string" ? values.join("") : values.flat();
      this.#spend(sum.length);
      return sum;
    };
  }

  #term(): Code {
    const value = this.#operand();
    if (!this.#takes(".")) return value;
    this.#expect("split");
    this.#expect("(");
    const [separator] = this.#separated(")", () => this.#expression());
    return (names) =>
      String(value(names))
        .split(separator ? String(separator(names)) : /\s+/)
        .filter(Boolean);
  }

  #operand(): Code {
    const { text = "", line = 1 } = this.#tokens[this.#at] ?? {};
    if (/^[rf]?["']./s.test(text)) return stringOf(this.#tokens[this.#at++]?.text ?? "");
    if (text === "[" || text === "(") return this.#list(text === "[" ? "]" : ")");
    const name = this.#name();
    const call = this.#takes("(")
      ? this.#separated(")", () => this.#argument(() => this.#expression()))
      : undefined;
    return (names) => {
      const found = names.get(name);
      this.#spend(1);
      if (!names.has(name) || (typeof found === "function") !== (call !== undefined)) {
        throw new StarlarkProblem(`\`${name}\``, line, false);
      }
      if (typeof found !== "function") return found;
      const given = (call ?? []).map(({ key, value }) => [key, value(names)] as const);
      const positional = given.filter(([key]) => key === undefined).map(([, value]) => value);
      return found({
        positional,
        named: Object.fromEntries(given.filter(([key]) => key !== undefined)),
        line,
      });
    };
  }

  /** A list, a tuple, a comprehension, or one value in round brackets. */
  #list(close: string): Code {
    this.#at++;
    if (this.#takes(close)) return () => [];
    const first = this.#expression();
    if (this.#takes("for")) {
      const loop = this.#loop(() => first);
      this.#expect(close);
      return loop;
    }
    if (close === ")" && this.#takes(close)) return first;
    if (this.#tokens[this.#at]?.text !== close) this.#expect(",");
    const items = [first, ...this.#separated(close, () => this.#expression())];
    return (names) => items.map((item) => item(names));
  }
}

/** Calls `functions` as the source does. Throws a `StarlarkProblem`. */
export function runStarlark(source: string, functions: Readonly<Record<string, Callable>>): void {
  const names: Names = new Map([["None", undefined], ...Object.entries(functions)]);
  new Compiler(tokensOf(source.replaceAll("\r\n", "\n"))).run(names);
}
