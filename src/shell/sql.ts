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
/** A change that a `WITH` clause makes on the way. */
const IN_WITH = /(?<= AS \( )(?:DELETE|UPDATE) [^()]{1,500}(?= \))/gi;

/** Comments are dropped, each string becomes `''`, names lose their quotes, and one space parts the tokens. */
export function statementsOf(sql: string, syntax: SqlSyntax = "standard"): string[] {
  if (syntax === "lines") return sql.split("\n").flatMap((line) => statementsOf(line));
  const statements: string[] = [];
  let tokens: string[] = [];
  function endStatement(): void {
    const statement = tokens.join(" ");
    if (statement)
      statements.push(statement, ...(/^WITH /i.test(statement) ? (statement.match(IN_WITH) ?? []) : []));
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

const CREATES = /^CREATE (?:TEMP\w* |VIRTUAL )?(?:TABLE|DATABASE|SCHEMA) (?!IF )(\S+)/i;
const EMPTIES = /^(?:DROP \w+(?: IF EXISTS)?|TRUNCATE(?: TABLE)?|DELETE FROM) (\S+)(?: CASCADE)?$/i;

/** Each statement once, less those of a trial: changes to rows that are rolled back, and drops of what was just made. */
export function lasting(statements: readonly string[]): string[] {
  const made = new Set<string | undefined>();
  const kept: string[] = [];
  let transactionAt: number | undefined;
  for (const statement of statements) {
    const [created, emptied] = [CREATES.exec(statement)?.[1], EMPTIES.exec(statement)?.[1]];
    if (created) made.add(created);
    if (/^(BEGIN|START TRANSACTION)\b/i.test(statement)) transactionAt ??= kept.length;
    else if (/^(COMMIT|END|ROLLBACK$)/i.test(statement) && transactionAt !== undefined) {
      const undone = /^R/i.test(statement) ? kept.splice(transactionAt) : [];
      // MySQL cannot roll back a DROP or a TRUNCATE.
      for (const one of undone) if (!/^(DELETE|UPDATE|INSERT) /i.test(one)) kept.push(one);
      transactionAt = undefined;
    }
    if (!emptied || !made.has(emptied)) kept.push(statement);
  }
  return [...new Set(kept)];
}
