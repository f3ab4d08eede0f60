// PowerShell's statements as a POSIX script. Cmdlets keep their names: see programs/windows.yaml.
import { lazily } from "../../base/lazily.ts";
import { ANY_TEXT } from "../../event/partial-text.ts";
import names from "./command-names.yaml";
import {
  BLANK_LINES,
  BLANKS,
  isMeasure,
  readArgument,
  readExpression,
  variableName,
} from "./powershell-values.ts";
import { group, quoted, Source, type Translation } from "./source.ts";

const COMMAND_END = /$|[\n;|)}]|&(?!>)/y;
const EXPRESSION_START = /[$@('"[{!,+]|-(?:not|join|split)\b|-?\d+(?![\w.]*[a-z]\w*[ \t]+\w)/iy;
const ASSIGNMENT = /(?:\[[\w.[\]]{1,100}\][ \t]*)?\$(\{[^}]{1,200}\}|[\w:]+)[ \t]*(\+?=)\s*/y;
const STRINGS = /(?:(?:'[^']*'|"[^"$`]*")\s*,\s*){1,100}(?:'[^']*'|"[^"$`]*")/.source;
/** A list of strings is kept as an array, so that a program gets each as a word of its own. */
const PLAIN_LIST = new RegExp(String.raw`(?:@\(\s*(${STRINGS})\s*\)|(${STRINGS}))(?=[ \t]*(?:[;\n]|$))`, "y");
const REDIRECTION = /([1-6*]?)(>>?)(&[12])?[ \t]*/y;
/** The parameters of `Start-Process` itself. The group holds those whose value is no part of the command. */
const PROCESS_PARAMETER =
  /-(?:FilePath|ArgumentList|Args|Wait|NoNewWindow|PassThru|(Verb|WindowStyle|WorkingDirectory|Redirect\w+))(?=[\s;|)}]|$)[ \t]*/iy;
const KEYWORD =
  /(if|foreach|for|while|do|switch|try|function|filter|param|trap|begin|process|end)(?=[\s({])/iy;

const commandNames = lazily(() => {
  const entries = Object.entries((names as { powershell: Record<string, string[]> }).powershell);
  return new Map(
    entries.flatMap(([name, others]) => [name, ...others].map((one) => [one.toLowerCase(), name])),
  );
});

/** The name under which the tables know a command. Any other `Verb-Noun` stays as it was written. */
function commandName(written: string): string {
  const lower = written.toLowerCase();
  return commandNames().get(lower) ?? (/^[A-Z]\w+-[A-Z]/.test(written) ? written : lower);
}

export function fromPowerShell(text: string): Translation {
  const source = new Source(text.replaceAll("\r\n", "\n"));
  return source.translation(readStatements(source, /$/y));
}

/** Reads up to `end`, and past it. */
export function readStatements(source: Source, end: RegExp): string {
  return source.nested(() => {
    const statements: string[] = [];
    while (source.take(BLANK_LINES) && !source.take(end) && !source.hasFailed) {
      if (source.isDone) source.fail();
      else if (!source.take(/;/y)) statements.push(readStatement(source));
    }
    return statements.join("\n");
  });
}

export function readBlock(source: Source): string {
  source.take(BLANK_LINES);
  source.expect(/\{/y);
  return group(readStatements(source, /\}/y));
}

function readCondition(source: Source): string {
  source.expect(/\s*\(/y);
  return `test "$( ${readStatements(source, /\)/y)}\n)"`;
}

export function readStatement(source: Source): string {
  const keyword = source.take(KEYWORD)?.[1]?.toLowerCase();
  if (keyword) return readConstruct(keyword, source);
  const [, name, operator] = source.take(ASSIGNMENT) ?? [];
  if (name && operator) return readAssignment(name.replace(/[{}]/g, ""), operator, source);
  let script = readPipeline(source);
  for (let link; (link = source.take(/&&|\|\|/y)) && source.take(BLANK_LINES);) {
    script += ` ${link[0]} ${readPipeline(source)}`;
  }
  return source.take(/&/y) ? `${script} &` : script;
}

function readAssignment(written: string, operator: string, source: Source): string {
  const name = variableName(written);
  const list = operator === "=" ? source.take(PLAIN_LIST)?.findLast(Boolean) : undefined;
  if (list) return `${name}=(${readExpression(new Source(list)).join(" ")})`;
  const script = source.nested(() => readStatement(source));
  const value = `"$( ${script}\n)"`;
  if (/^env:/i.test(written)) return `export ${name}${operator}${value}`;
  // `$home` cannot be set. PowerShell reports that and goes on, with the real home folder in it.
  if (name === "HOME") return `: ${value}`;
  return `${name}${operator}(${value})`;
}

/** Takes the keyword that goes on with a construct, such as `else`, even from a later line. */
function takeClause(source: Source, keyword: RegExp): string | undefined {
  const { at } = source;
  const found = source.take(BLANK_LINES) && source.take(keyword);
  if (!found) source.at = at;
  return found?.[0].toLowerCase();
}

function readConstruct(keyword: string, source: Source): string {
  switch (keyword) {
    case "if": {
      let script = `if ${readCondition(source)}; then ${readBlock(source)}`;
      while (takeClause(source, /elseif\b/iy))
        script += `; elif ${readCondition(source)}; then ${readBlock(source)}`;
      return `${script}${takeClause(source, /else\b/iy) ? `; else ${readBlock(source)}` : ""}; fi`;
    }
    case "foreach": {
      const name = source.take(/\s*\(\s*\$(\w+)\s+in\b/iy)?.[1] ?? source.fail();
      return forEach(variableName(name || "_"), group(readStatements(source, /\)/y)), readBlock(source));
    }
    case "for":
    case "while":
      return `while ${readCondition(source)}; do ${readBlock(source)}; done`;
    case "do":
      return `${readBlock(source)}; ${takeClause(source, /while|until/iy) ? readCondition(source) : ":"}`;
    case "switch":
      return readSwitch(source);
    case "try": {
      let script = readBlock(source);
      while (takeClause(source, /catch\b[^{]{0,300}/iy)) script += `; if test; then ${readBlock(source)}; fi`;
      return takeClause(source, /finally\b/iy) ? `${script}; ${readBlock(source)}` : script;
    }
    case "function":
    case "filter": {
      const name = source.take(/\s+([\w:.-]+)\s*/y)?.[1] ?? source.fail();
      const parameters = source.sees(/\(/y) ? `${readParameters(source)}; ` : "";
      return `function ${commandName(name || "_")} ${group(parameters + readBlock(source))}`;
    }
    case "param":
      return readParameters(source);
    default:
      return readBlock(source);
  }
}

/** Parameters may be given by name or by place, so their values are taken to be unknown. */
function readParameters(source: Source): string {
  const start = source.at;
  readCondition(source);
  const declared = source.text.slice(start, source.at).match(/(?<=\$)\w+/g) ?? [];
  return declared.map((name) => `${variableName(name)}=${ANY_TEXT}`).join(" ") || ":";
}

function readSwitch(source: Source): string {
  source.take(/(?:\s+-\w+)*/y);
  let script = readCondition(source);
  source.expect(/\s*\{/y);
  while (source.take(BLANK_LINES) && !source.take(/\}/y) && !source.hasFailed) {
    if (source.take(/;/y)) continue;
    script += `; if test ${readArgument(source).join(" ")}; then ${readBlock(source)}; fi`;
  }
  return script;
}

function forEach(name: string, items: string, body: string): string {
  return `${items} | while read ${name}; do ${body}; done`;
}

function readPipeline(source: Source): string {
  let script = readCommand(source);
  while (source.take(BLANKS) && source.take(/\|(?!\|)/y) && source.take(BLANK_LINES)) {
    const loops = source.take(/(?:%|foreach(?:-object)?)[ \t]*(?:-process[ \t]+)?(?=\{)/iy);
    script = loops ? forEach("item", script, readBlock(source)) : `${script} | ${readCommand(source)}`;
    while (loops && source.take(BLANKS) && !source.sees(COMMAND_END)) readArgument(source);
  }
  return script;
}

function readCommand(source: Source): string {
  const words = readCommandStart(source);
  const startsProcess = words[0] === "'Start-Process'";
  // A cmdlet takes a list as one value, which here has an item on each line. A program takes it as several words.
  const separator = /^'[A-Z]\w+-/.test(words[0] ?? "") && !startsProcess ? "'\n'" : " ";
  while (source.take(BLANKS) && !source.sees(COMMAND_END)) {
    const parameter = startsProcess ? source.take(PROCESS_PARAMETER) : undefined;
    if (parameter?.[1]) readArgument(source);
    if (parameter) continue;
    source.take(/-(?:Literal)?Path:/iy);
    const redirection = source.take(REDIRECTION);
    const verbatim = redirection ? undefined : source.take(/--%([^\n|]*)/y)?.[1];
    if (redirection) words.push(readRedirection(redirection, source));
    else if (verbatim !== undefined)
      words.push(verbatim.replace(/"[^"]*"|\S+/g, (word) => quoted(word.replaceAll('"', ""))));
    else words.push(readArgument(source).join(separator));
  }
  return words.join(" ");
}

function readRedirection([, stream, operator, merge]: RegExpExecArray, source: Source): string {
  if (merge) return "2>&1";
  const target = source.take(/\$null\b/iy) ? "/dev/null" : readArgument(source).join("");
  return `${stream === "*" ? "&" : stream}${operator}${target || "/dev/null"}`;
}

/** The program, or what stands in for one: an expression prints its values, one on each line. */
function readCommandStart(source: Source): string[] {
  const operator = source.take(/&[ \t]*|\.[ \t]+/y)?.[0];
  if (operator && source.sees(/\{/y))
    return [readBlock(source), ...(source.sees(/[ \t]*[\w$'"-]/y) ? ["; :"] : [])];
  if (!operator && source.take(/(?:return|throw)\b[ \t]*(?=[^\s;})#])/iy))
    return [group(source.nested(() => readPipeline(source)))];
  if (!operator && source.sees(EXPRESSION_START)) {
    const values = readExpression(source);
    return [values.some(isMeasure) ? "test" : "printf '%s\\n'", ...values];
  }
  // A cmdlet may be named with its module.
  source.take(/Microsoft\.PowerShell\.\w+\\/iy);
  const bare = source.take(/[\w%?.-]+(?=[\s;|(){}]|$)/y)?.[0];
  if (bare && /^(gci|ls|dir|get-childitem)$/i.test(bare) && source.take(/[ \t]+env:[\\/]?\*?(?!\S)/iy))
    return ["env"];
  if (bare) return [quoted(commandName(bare))];
  const path = readArgument(source).join(" ");
  return /\.ps1'$/i.test(path) ? ["pwsh -File", path] : [path];
}
