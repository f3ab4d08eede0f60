import { parse, type ParsedScript } from "unbash";
import { withoutZshForms } from "./dialects/zsh.ts";
import { LIMITS, type Line } from "./line.ts";

const MAX_ZSH_LENGTH = 20_000;
const MAX_RECOVERIES = 8;
/** What a heredoc or an arithmetic expression counts for: thousands of either slow the parser down. */
const COSTLY_TOKEN = 40;

/** One script, unless the parser gives up part way: then what is left is parsed afresh. */
export function parseScripts(source: string, line: Pick<Line, "pastLimits">): ParsedScript[] {
  const scripts: ParsedScript[] = [];
  let rest = source.includes("\r\n") ? source.replaceAll("\r\n", "\n") : source;
  while (rest) {
    if (scripts.length === MAX_RECOVERIES || hasTooManyTokens(rest)) {
      line.pastLimits = true;
      break;
    }
    const script = parseEither(rest);
    scripts.push(script);
    rest = script.errors?.length ? unparsedRest(rest, script) : "";
  }
  return scripts;
}

/** Agents' Bash tools run zsh on macOS, so a line that is no bash is tried as zsh. */
function parseEither(source: string): ParsedScript {
  const script = parse(source);
  if (source.length > MAX_ZSH_LENGTH || !(script.errors?.length || /^repeat \S+ \{ /m.test(source)))
    return script;
  const rewritten = withoutZshForms(source);
  const asZsh = rewritten === source ? script : parse(rewritten);
  return asZsh.errors?.length ? script : asZsh;
}

function hasTooManyTokens(source: string): boolean {
  if (source.length * COSTLY_TOKEN <= LIMITS.tokens) return false;
  const boundary = /(<<|\(\()|[ \t\r\n]+|[;&|()<>`$'"*?{]/g;
  let count = 0;
  for (let token = boundary.exec(source); token && count <= LIMITS.tokens; token = boundary.exec(source)) {
    count += token[1] ? COSTLY_TOKEN : 1;
  }
  return count > LIMITS.tokens;
}

function unparsedRest(source: string, script: ParsedScript): string {
  const rest = source.slice(script.commands.at(-1)?.end ?? 0);
  // What follows a heredoc's command is its body, which is data.
  return source.includes("<<") ? "" : rest.slice(rest.search(/[;\n]|$/) + 1).trim();
}
