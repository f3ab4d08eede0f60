// SQL text as a list of statements, each in one plain spelling that a rule's glob can test.

/** `mysql` has backslash escapes and `#` comments. In `lines`, as for Redis, each line is a statement. */
export type SqlSyntax = "standard" | "mysql" | "lines";

const SHARED = [
  String.raw`(?<comment>--.*|/\*[^]*?(?:\*/|$(?![^])))`,
  String.raw`(?<tag>\$\w{0,40}\$)(?<body>[^]*?)(?:\k<tag>|$(?![^]))`,
  String.raw`(?<end>;|\\g\w*|^[ \t]*GO[ \t]*$)`,
  // psql's `\dt` and sqlite's `.tables` end with their line.
  String.raw`(?<meta>\\[a-z].*|^[ \t]*\.[a-z].*)`,
  String.raw`(?<word>(?:[\p{L}\d_.$@%\u0001-\u0004]+|"[^"]*"|\x60[^\x60]*\x60|\[\w[\w ]{0,128}\])+|[<>=!:|]+|\S)`,
].join("|");
const TOKENS = {
  standard: String.raw`(?<text>\bE'(?:[^'\\]+|\\[^]|'')*'?|(?:'[^']*'?)+)|${SHARED}`,
  mysql: String.raw`(?<text>'(?:[^'\\]+|\\[^]|'')*'?)|#.*|${SHARED}`,
};
/** What a `DO` block runs, whether it stands there as a statement or as a string for `EXECUTE`. */
const IN_BLOCK = /\b(?:DROP|TRUNCATE|DELETE|UPDATE|INSERT|ALTER|CREATE)\s[^;]*/gi;

/** Comments are dropped, each string becomes `''`, names lose their quotes, and one space parts the tokens. */
export function statementsOf(sql: string, syntax: SqlSyntax = "standard"): string[] {
  if (syntax === "lines") return sql.split("\n").flatMap((line) => statementsOf(line));
  const statements: string[] = [];
  let tokens: string[] = [];
  function endStatement(): void {
    if (tokens.length > 0) statements.push(tokens.join(" "));
    tokens = [];
  }
  for (const { groups = {} } of sql.matchAll(new RegExp(TOKENS[syntax], "gimu"))) {
    const { text, body, end, meta, word } = groups;
    if (body !== undefined && tokens[0]?.toUpperCase() === "DO") {
      for (const inner of body.match(IN_BLOCK) ?? [])
        statements.push(...statementsOf(inner.replace(/['$]/g, " ")));
    }
    if (word) tokens.push(word.length > 1 ? word.replace(/["`[\]]/g, "").replace(/\s/g, "_") : word);
    else if (text ?? body !== undefined) tokens.push("''");
    else if (end ?? meta) endStatement();
  }
  endStatement();
  return statements;
}
