// Lines of secret files that turn up elsewhere: among search hits, in a diff, or in a payload's other fields.
import { rewrite, type Json } from "../../base/json.ts";
import { isSecretFile } from "../../shell/secret-files.ts";
import { SECRET_FILE_HINT, type Withhold } from "./secret-files.ts";

const SEARCH_HIT = /^([^\s:]{1,300}?)(:(?:\d+:)?|-\d+-)(.+)$/gm;
/** Gemini CLI and OpenCode name each file once, on a line above its hits. */
const HITS_HEADING = /^File: (.+)$|^(\S.*):$/;
const GROUPED_HIT = /^(L\d+[:-] | {2}Line \d+: )(.+)$/;
const DIFF_FILE_LINE = /^(?:---|\+\+\+) (?:[ab]\/)?([^\t\r]{1,300})/;
/** Anything shorter turns up by chance. */
const SHORTEST_COPY = 8;
const MAX_COPIES_SOUGHT = 64;
const MAX_COPY_LENGTH = 256;

function withholdSearchHits(text: string, withhold: Withhold): string {
  return text.replace(SEARCH_HIT, (line, file: string, separator: string, hit: string) =>
    !hit.startsWith(" ") && isSecretFile(`/${file}`) ? `${file}${separator}${withhold(hit)}` : line,
  );
}

function withholdGroupedHits(text: string, withhold: Withhold): string {
  if (!/^(?:L| {2}Line )\d/m.test(text)) return text;
  let isSecret = false;
  const lines = text.split("\n").map((line) => {
    const heading = HITS_HEADING.exec(line.trimEnd());
    const hit = GROUPED_HIT.exec(line.trimEnd());
    if (heading && !hit) isSecret = isSecretFile(`/${heading[1] ?? heading[2]}`);
    return isSecret && hit ? `${hit[1]}${withhold(hit[2] ?? "")}` : line;
  });
  return lines.join("\n");
}

function withholdHunks(text: string, withhold: Withhold): string {
  if (!text.includes("\n+++ ")) return text;
  let isSecret = false;
  const lines = text.split("\n").map((line) => {
    const file = DIFF_FILE_LINE.exec(line)?.[1];
    if (file !== undefined && file !== "/dev/null") isSecret = isSecretFile(`/${file}`);
    else if (/^[^-+ @\\]/.test(line)) isSecret = false;
    return isSecret && file === undefined && /^[-+ @]./.test(line)
      ? `${line[0]}${withhold(line.slice(1))}`
      : line;
  });
  return lines.join("\n");
}

/** A search of a folder, or a diff of one, shows lines of the secret files in it under their names. */
export function withholdExcerpts(output: Json, withhold: Withhold): Json {
  return rewrite(output, (part) =>
    typeof part === "string" && SECRET_FILE_HINT.test(part)
      ? [withholdGroupedHits, withholdSearchHits, withholdHunks].reduce(
          (text, step) => step(text, withhold),
          part,
        )
      : undefined,
  );
}

/** Gives what takes copies of the withheld texts out of a payload's other fields, such as a suggested permission. */
export function withholdCopies(withheld: readonly string[], withhold: Withhold): (value: Json) => Json {
  if (withheld.length === 0) return (value) => value;
  const sought = withheld
    .flatMap((text) => text.split("\n", MAX_COPIES_SOUGHT))
    .map((line) => line.trim().slice(0, MAX_COPY_LENGTH))
    // A tool's output also names its file and its own kind, which the rest of the payload needs.
    .filter((line) => line.length >= SHORTEST_COPY && !line.startsWith("/"))
    .slice(0, MAX_COPIES_SOUGHT);
  const holdsCopy = (text: string): boolean =>
    /[\s=:]/.test(text) && sought.some((line) => text.includes(line));
  return (value) =>
    rewrite(value, (part) =>
      typeof part === "string" && !part.startsWith("/") && holdsCopy(part) ? withhold(part) : undefined,
    );
}
