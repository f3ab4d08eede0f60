psql:
  input: command
  values: [-c --command, -d --dbname, -U --username, -p --port, -v --set, -F --field-separator]
  options: { -h --host: host, -f --file: read, -o --output: write }
  sends: true
  args: [remote]
"pg_dump, pg_dumpall":
  values: [-d --dbname, -U --username, -p --port, -t --table, -F --format, -n --schema]
  options: { -h --host: host, -f --file: write }
  args: [remote]
"pg_restore, dropdb, createdb":
  values: [-d --dbname, -U --username, -p --port]
  options: { -h --host: host }
  sends: true
"mysql, mariadb, mysqladmin, mysqldump":
  values: [-e --execute, -u --user, -P --port, -D --database, -S --socket]
  attached: [-p --password]
  input: execute
  options: { -h --host: host }
  sends: true
"sqlite3, duckdb":
  { style: single-dash, input: cmd, values: [-cmd, -separator, -c], options: { -init: read } }
redis-cli:
  values: [-p --port, -a --pass, -n, --user]
  options: { -h --host: host, -u: remote }
  sends: true
"mongosh, mongo":
  input: eval
  values: [--eval, -u --username, -p --password, --port]
  options: { --host: host, -f --file: read }
  sends: true
  args: [remote]
prisma:
  flags: [-f --force]
  values: [--schema, -n --name]
  subcommands:
    migrate: { subcommands: { "dev, deploy, reset": {}, status: { readOnly: true } } }
    db: { subcommands: { "push, pull, seed, execute": {} } }
"drizzle-kit, alembic, flyway, liquibase, knex, dbmate, goose, diesel": { subcommands: {} }
