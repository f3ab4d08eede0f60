// PowerShell's values (strings, variables, expressions and arguments) as POSIX words.
import { ANY_TEXT } from "../../event/partial-text.ts";
import { readBlock, readStatement, readStatements } from "./powershell.ts";
import { quoted, type Source } from "./source.ts";

export const BLANKS = /(?:[ \t\u00a0]|`\r?\n|<#[^]*?(?:#>|$)|#[^\n]*)*/y;
export const BLANK_LINES = /(?:\s|`\r?\n|<#[^]*?(?:#>|$)|#[^\n]*)*/y;
const VARIABLE = /\$(?:\{([^}]{1,200})\}|((?:\w+:(?=\w))?\w+|[?$^]))/y;
const TYPE = /\[([a-z][\w.]*)(?:\[[\w., [\]]{0,100}\]|\([^()]{0,200}\))?\]/iy;
const OPERATOR = /(?:-[a-z]+\b|\.\.|[+*/%-]=?|\?\?=?|[?:=])/iy;
const BARE_TEXT = /[^\s;|&(){},>'"`$]+/y;
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

/** Variables that the POSIX reader knows under another name. */
const VARIABLES: Record<string, string> = { home: "HOME", pwd: "PWD", _: "item", psitem: "item" };
const CONSTANTS: Record<string, string> = { null: "''", true: "true", false: "false", "?": "$?" };
/** Members whose value is the object's own text. */
const SAME_TEXT = /^(FullName|Path|ProviderPath|PSPath|Content|Trim|TrimEnd|ToString)$/i;
/** Members that show nothing of an object's text. */
const MEASURES =
  /^(Count|Length|StatusCode|Contains|StartsWith|EndsWith|IsNullOr\w+|Add|SetEnvironmentVariable)$/i;
const COMPARISON = /^-[ci]?(eq|ne|[gl][te]|and|or|is|isnot|(not)?(in|contains))$/i;
/** Methods that act on files or hosts, as commands. A static one is written with its class. */
const METHODS: Record<string, (args: readonly string[], object: string) => string> = {
  "file::delete": ([path]) => `Remove-Item ${path}`,
  "directory::delete": ([path, deep]) => `Remove-Item ${path} -Recurse:${deep ?? "false"}`,
  "file::readalltext": ([path]) => `Get-Content ${path}`,
  "file::readalllines": ([path]) => `Get-Content ${path}`,
  "file::readallbytes": ([path]) => `Get-Content ${path}`,
  "file::writealltext": ([path, text]) => `Set-Content ${path} -Value ${text}`,
  "file::writealllines": ([path, text]) => `Set-Content ${path} -Value ${text}`,
  "file::writeallbytes": ([path]) => `Set-Content ${path}`,
  "file::appendalltext": ([path, text]) => `Add-Content ${path} -Value ${text}`,
  "path::combine": (parts) => `Join-Path ${parts.join(" ")}`,
  "path::getfullpath": ([path]) => `Resolve-Path ${path}`,
  "path::gettemppath": () => 'echo "$TEMP"',
  "environment::getenvironmentvariable": ([name]) => `printenv ${name}`,
  "scriptblock::create": ([code]) => `echo ${code}`,
  delete: ([deep], object) => `Remove-Item ${object} -Recurse:${deep ?? "false"}`,
  downloadstring: ([url]) => `Invoke-RestMethod ${url}`,
  downloadfile: ([url, path]) => `Invoke-WebRequest ${url} -OutFile ${path}`,
};

/** The POSIX name of `$name` or `$env:NAME`. PowerShell ignores letter case in both. */
export function variableName(written: string): string {
  if (/^env:/i.test(written)) return written.slice(4).toUpperCase().replace(/\W/g, "_");
  const name = written.toLowerCase().replace(/^\w+:/, "");
  return Object.hasOwn(VARIABLES, name) ? (VARIABLES[name] ?? name) : name.replace(/\W|^\d/g, "_");
}

function variable([, braced, bare]: RegExpExecArray): string {
  const written = braced ?? bare ?? "";
  const name = written.toLowerCase();
  return Object.hasOwn(CONSTANTS, name) ? (CONSTANTS[name] ?? "") : `"$${variableName(written)}"''`;
}

/** A value that is computed from these. The commands in them still run, and their output flows into it. */
function computedFrom(words: readonly string[]): string {
  return `"$('(expression)' ${words.join(" ")})"`;
}

/** A number or a truth value. The commands in these words still run, but their output is not shown. */
function measureOf(words: readonly string[]): string {
  return `"$(Measure-Object ${words.join(" ")})"`;
}

export function isMeasure(word: string): boolean {
  return word.startsWith('"$(Measure-Object ');
}

function outputOf(script: string): string {
  return `"$( ${script}\n)"`;
}

/** The text of a double-quoted string, up to `end`. */
function readExpandable(source: Source, end: RegExp): string {
  let word = "''";
  while (!source.take(end)) {
    if (source.isDone) return source.fail() + word;
    word += readExpansion(source) ?? quoted(source.take(/""|[^"`$\n]+|[^]/y)?.[0].replace('""', '"') ?? "");
  }
  return word;
}

/** An escape, a variable or a `$(…)` within a string or a bare word. */
function readExpansion(source: Source): string | undefined {
  const escaped = source.take(/`([^])/y)?.[1];
  if (escaped) return quoted(ESCAPES[escaped] ?? escaped);
  if (source.take(/\$\(/y)) return outputOf(readStatements(source, /\)/y));
  const name = source.take(VARIABLE);
  return name && variable(name);
}

function readString(source: Source): string | undefined {
  const literal = source.take(/@'[ \t]*\n(?:([^]*?)\n)??'@/y);
  if (literal) return quoted(literal[1] ?? "");
  if (source.sees(/@'/y)) return source.fail();
  if (source.take(/@"[ \t]*\n/y)) return readExpandable(source, /\n"@|(?<=\n)"@/y);
  if (source.take(/"/y)) return readExpandable(source, /"(?!")/y);
  if (!source.sees(/'/y)) return undefined;
  let text = "";
  for (let part = source.take(/'([^']*)'/y); part; part = source.take(/'([^']*)'/y)) text += `'${part[1]}`;
  return text ? quoted(text.slice(1)) : source.fail();
}

function readHashtable(source: Source): string {
  const values: string[] = [];
  while (source.take(BLANK_LINES) && !source.take(/\}/y) && !source.hasFailed) {
    if (source.take(/;/y)) continue;
    if (!source.take(/[\w.-]+/y)) readTerm(source);
    source.expect(/\s*=\s*/y);
    values.push(outputOf(source.nested(() => readStatement(source))));
  }
  return computedFrom(values);
}

/** A string, a variable or something in brackets. Undefined if none comes next. */
function readPrimary(source: Source): string | undefined {
  if (source.take(/@\{/y)) return readHashtable(source);
  if (source.take(/[@$]?\(/y)) return outputOf(readStatements(source, /\)/y));
  // A script block is judged where it stands, since whatever takes one will run it.
  if (source.sees(/\{/y)) return computedFrom([outputOf(readBlock(source))]);
  const name = source.take(VARIABLE);
  return name ? variable(name) : readString(source);
}

function readCallArguments(source: Source): string[] {
  const args: string[] = [];
  while (source.take(BLANK_LINES) && !source.take(/\)/y) && !source.hasFailed) {
    if (!source.take(/,/y)) args.push(source.nested(() => readOperation(source)));
  }
  return args;
}

/** Applies each `.Member`, `::Method(…)` and `[index]` that follows `object`. */
function withMembers(source: Source, object: string, type = ""): string {
  const index = source.take(/\[/y) && source.nested(() => readExpression(source).join(" "));
  if (index !== undefined) source.expect(/\]/y);
  const [, access, member = ""] =
    (index === undefined && source.take(/(\??\.|::)(\$(?:\w+:)?\w+|\w+|'[^']*')/y)) || [];
  if (index === undefined && !access) return object;
  const args = access && source.take(/\(/y) ? readCallArguments(source) : undefined;
  const key = (
    access === "::" ? `${type.slice(type.lastIndexOf(".") + 1)}::${member}` : member
  ).toLowerCase();
  let value = SAME_TEXT.test(member) ? object : computedFrom([object, ...(args ?? [])]);
  if (MEASURES.test(member)) value = measureOf([value]);
  if (args && Object.hasOwn(METHODS, key)) value = outputOf(METHODS[key]?.(args, object) ?? "");
  return source.nested(() => withMembers(source, value));
}

function readTerm(source: Source): string {
  if (source.take(/(?:-not\b|!|\[bool\])\s*/iy)) return measureOf([source.nested(() => readTerm(source))]);
  while (source.take(/(?:-(?:join|split|bnot)\b|[,+-])\s*/iy));
  const type = source.take(TYPE)?.[1];
  if (type && source.take(/[ \t]*(?=[$@('"[{\d])/y)) return source.nested(() => readTerm(source));
  const value = type ? ANY_TEXT : (readPrimary(source) ?? source.take(/\d*\.?\d\w*/y)?.[0] ?? source.fail());
  const whole = withMembers(source, value, type);
  source.take(/\+\+|--/y);
  return whole;
}

/** Terms with operators between them. Only `+` has a known result: it joins strings. */
function readOperation(source: Source): string {
  const terms = [readTerm(source)];
  const operators: string[] = [];
  for (let operator; source.take(BLANKS) && (operator = source.take(OPERATOR));) {
    operators.push(operator[0]);
    source.take(BLANK_LINES);
    terms.push(
      operator[0].endsWith("=") ? outputOf(source.nested(() => readStatement(source))) : readTerm(source),
    );
  }
  if (operators.every((operator) => operator === "+")) return terms.join("");
  const showsNothing = operators.some((operator) => operator.endsWith("=") || COMPARISON.test(operator));
  return showsNothing ? measureOf(terms) : computedFrom(terms);
}

function readList(source: Source, readItem: (source: Source) => string): string[] {
  const items = [readItem(source)];
  while (source.take(/[ \t]*,\s*/y)) items.push(readItem(source));
  return items;
}

export function readExpression(source: Source): string[] {
  return readList(source, readOperation);
}

/** A word that starts with a quote or a bracket ends with it. Any other runs on through quotes and variables. */
function readArgumentItem(source: Source): string {
  const splatted = source.take(/@(\w+)/y)?.[1];
  if (splatted) return `$${variableName(splatted)}`;
  const isVariable = source.sees(/\$/y);
  const first = readPrimary(source);
  let word = first === undefined ? "" : withMembers(source, first);
  if (first !== undefined && !isVariable) return word;
  while (!source.sees(/`\r?\n/y)) {
    const text = source.take(BARE_TEXT)?.[0];
    const piece = text
      ? quoted(text)
      : (readExpansion(source) ?? readString(source) ?? source.take(/\$/y)?.[0]);
    if (!piece) break;
    word += piece;
  }
  return word || source.fail();
}

/** One argument of a command. It has several words if it is a list: `a.txt, b.txt`. */
export function readArgument(source: Source): string[] {
  return readList(source, readArgumentItem);
}
