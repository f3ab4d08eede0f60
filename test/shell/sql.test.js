import { expect, test } from "vitest";
import { showPartial } from "../../src/event/partial-text.ts";
import { actionsOf } from "../../src/shell/actions.ts";

function statements(command) {
  const actions = actionsOf([{ kind: "shell", command }], { cwd: "/app", home: "/home/dev" });
  return [...new Set(actions.flatMap((action) => action.command?.sql ?? []))].map(showPartial).join("; ");
}

test.each([
  [`psql -c "delete  from \\"users\\" where(name='a;''b')"`, "delete from users where ( name = '' )"],
  ["psql <<'E'\n\\set a 1\n-- drop a;\nDROP /* b; */\n TABLE c\n\\g\nE", "DROP TABLE c"],
  [`psql -c "SELECT 'a\\'; DROP TABLE b"`, "SELECT ''; DROP TABLE b"],
  [`mysql -e "SELECT 'a\\'; DROP TABLE b' # ; DROP TABLE c"`, "SELECT ''"],
  ["psql -c 'CREATE FUNCTION f AS $a$ DROP TABLE b; $a$'", "CREATE FUNCTION f AS ''"],
  ["psql -c 'DO $$ BEGIN TRUNCATE a; END $$'", "TRUNCATE a; DO ''"],
  ["sqlite3 a.db .tables 'DROP TABLE a'", "DROP TABLE a"],
  ["printf 'select 1\\nflushdb' | redis-cli -n 2", "select 1; flushdb"],
  ["echo 'DROP TABLE a' > a.sql; docker exec -i db psql < a.sql", "…; DROP TABLE a"],
  ['psql -c "DELETE FROM a $FILTER"', "DELETE FROM a …"],
  ["psql -f unknown.sql", "…"],
  [`python3 -c 'c.execute(f"DELETE FROM {t}"); s = "c.execute(1); db.drop_all()"'`, "DELETE FROM name"],
  [`node -e 'await prisma.user.deleteMany(); await prisma.a.deleteMany({ where })'`, "DELETE FROM name"],
  [`python3 -c 'sqlite3.connect(":memory:").execute("DROP TABLE a")'`, ""],
  ["mongosh app <<E\ndb.users.drop()\nE", "DROP TABLE name"],
  ["bin/rails runner 'User.delete_all; User.where(a: 1).delete_all'", "DELETE FROM name"],
  ["grep 'DROP TABLE a' b.sql", ""],
])("%j gives the statements %j", (line, expected) => {
  expect(statements(line)).toBe(expected);
});
