# Database clients, and the tools with which frameworks migrate.

"psql, pgcli, usql, vsql":
  sql: standard
  input: command
  flags: [-A --no-align, -t --tuples-only, -q --quiet, -x --expanded, -X --no-psqlrc, -l --list, -w, -W]
  values: [-U --username, -p --port, -v --set, -F --field-separator, -P --pset]
  options: { -c --command: sql, -d --dbname: remote, -h --host: host, -f --file: read, -o --output: write }
  env: &postgres-host { PGHOST: host }
  sends: true
  args: [remote]
"pg_dump, pg_dumpall":
  values: [-U --username, -p --port, -t --table, -F --format, -n --schema]
  options: { -d --dbname: remote, -h --host: host, -f --file: write }
  env: *postgres-host
  args: [remote]
"pg_restore, dropdb, createdb":
  flags: [-c --clean, -l --list]
  values: [-U --username, -p --port]
  options: { -d --dbname: remote, -h --host: host }
  env: *postgres-host
  sends: true
"mysql, mariadb, mycli, mysqlsh, mysqladmin, mysqldump":
  sql: mysql
  values: [-u --user, -P --port, -D --database, -S --socket]
  attached: [-p --password]
  input: execute
  options: { -e --execute: sql, -h --host: host }
  env: { MYSQL_HOST: host }
  sends: true
mariadb-admin: { means: mysqladmin }
"sqlite3, sqlite, duckdb":
  sql: standard
  style: single-dash
  input: cmd
  flags: [-readonly, -header, -column, -json, -csv, -line, -box, -table, -bail, -batch]
  values: [-separator, -nullvalue, -newline]
  options: { -cmd: sql, -c -s: sql, -init -f: read }
  args: [text, sql...]
litecli: { sql: standard, options: { -e --execute: sql } }
sqlite-utils: { args: [text, sql], subcommands: { query: { args: [text, sql] }, drop-table: {} } }
"sqlcmd, osql":
  sql: standard
  values: [-S --server, -d, -U, -P]
  options: { -Q --query: sql, -q: sql, -i --input-file: read }
"sqlplus, snowsql, trino, presto, cqlsh, cypher-shell, beeline, spark-sql":
  sql: standard
  options: { -q --query: sql, -e --execute: sql, -f --file: read }
clickhouse-client:
  sql: mysql
  values: [-u --user, --password, -d --database, --port]
  options: { -q --query: sql, -h --host: host, --queries-file: read }
  sends: true
clickhouse: { subcommands: { client: { means: clickhouse-client } } }
cockroach:
  { subcommands: { sql: { sql: standard, options: { -e --execute: sql, -f --file: read, --url: remote } } } }
snow: { subcommands: { sql: { sql: standard, options: { -q --query: sql, -f --filename: read } } } }
bq:
  values: [--project_id, --location, --format]
  subcommands:
    query: { sql: mysql, joins: true, args: [sql...] }
    rm: {}
    "ls, show, head": { readOnly: true }
turso: { subcommands: { db: { subcommands: { shell: { sql: standard, args: [text, sql] }, destroy: {} } } } }
pscale: { subcommands: { shell: { sql: mysql } } }
influx: { style: single-dash, options: { -execute: sql } }
dolt: { subcommands: { sql: { sql: mysql, options: { -q --query: sql } } } }
"redis-cli, valkey-cli, keydb-cli":
  sql: lines
  joins: true
  values: [-p --port, -a --pass, -n, --user, -s, -r, -i, --pattern, --cacert, --cert, --key]
  pairs: [--cluster]
  options: { -h --host: host, -u: remote }
  sends: true
  args: [sql...]
"mongosh, mongo":
  sql: code
  input: eval
  flags: [--quiet]
  values: [-u --username, -p --password, --port, --authenticationDatabase]
  options: { --eval: code, --host: host, -f --file: read }
  sends: true
  args: [remote]

prisma:
  flags: [-f --force]
  values: [--schema, -n --name]
  subcommands:
    migrate: { subcommands: { "dev, deploy, reset, diff": {}, status: { readOnly: true } } }
    db: { subcommands: { "push, pull, seed": {}, execute: { sql: standard, options: { --file: read } } } }
"drizzle-kit, alembic, flyway, liquibase, knex, dbmate, goose, diesel, sqlx, sequelize, typeorm, mikro-orm, atlas, dbt, flask, aerich, sea-orm-cli":
  subcommands: {}
migrate: { style: single-dash, values: [-path, -database, -source], subcommands: {} }
phinx: { values: [-t --target, -e --environment], subcommands: {} }
dotnet-ef: { means: dotnet ef }
sequelize-cli: { means: sequelize }
"typeorm-ts-node-commonjs, typeorm-ts-node-esm": { means: typeorm }
"manage.py, django-admin":
  subcommands:
    "test, migrate, makemigrations, flush": {}
    "shell, shell_plus": { sql: code, options: { -c --command: code } }
    dbshell: { sql: standard }
django: { means: django-admin }
artisan: { values: [--env, --database], subcommands: { tinker: { sql: code, options: { --execute: code } } } }
sail:
  subcommands:
    { "artisan, art, a": { means: artisan }, php: { means: php }, down: { means: docker compose down } }
# Symfony's bin/console, and AdonisJS's ace.
"console, ace, spark":
  values: [-e --env]
  subcommands: { "dbal:run-sql, doctrine:query:sql": { args: [sql] } }
symfony: { subcommands: { console: { means: console } } }
rails:
  values: [-e --environment]
  subcommands:
    "runner, r": { sql: code, args: [code] }
    "console, c": { sql: code }
    "dbconsole, db": { sql: standard }
wp: { subcommands: { db: { subcommands: { query: { sql: mysql, args: [sql] } } } } }
drush: { subcommands: { "sql:query, sql-query, sqlq": { sql: mysql, args: [sql] } } }
"ddev, lando":
  launches: [artisan, drush, wp, mysql, psql, php]
  subcommands: { exec: { runs: elsewhere, args: [command] } }
