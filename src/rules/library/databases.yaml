description: Keeps data from being dropped.
rules:
  - id: no-drop-database
    match:
      - run:
          - dropdb
          - mysqladmin drop
          - redis-cli {flushall,flushdb,FLUSHALL,FLUSHDB}
          - prisma migrate reset
          - prisma db push --force-reset
          - prisma db push --accept-data-loss
          - supabase db reset --linked
          - "{rails,rake} db:{drop,reset}"
          - mix ecto.{drop,reset}
          - manage.py flush
      - run: psql
        options:
          command: &drops "*{DROP DATABASE,DROP SCHEMA,DROP TABLE,TRUNCATE ,drop database,drop schema,drop table,truncate }*"
      - { run: [mysql, mariadb], options: { execute: *drops } }
      # The first argument is the database's file, and the next ones are its statements.
      - run:
          - "{sqlite3,duckdb} * '*{DROP TABLE,DROP SCHEMA,TRUNCATE ,drop table,drop schema,truncate }*'"
          - "{sqlite3,duckdb} * * '*{DROP TABLE,DROP SCHEMA,TRUNCATE ,drop table,drop schema,truncate }*'"
      - { run: [sqlite3, duckdb], options: { cmd: *drops } }
      - { run: [mongosh, mongo], options: { eval: ["*.dropDatabase(*", "*.drop(*"] } }
    action: ask
    why: Dropped data comes back only from a backup.
    fix: Write a migration, or let the user run it.
    examples:
      refuses:
        - npx prisma migrate reset --force
        - psql -c "DROP TABLE users"
        - redis-cli FLUSHALL
        - echo 'drop table a' | mysql
      allows: [npx prisma migrate dev, psql -c "SELECT 1", grep "DROP TABLE" schema.sql]

  - id: no-remote-databases
    match:
      run: [psql, mysql, mariadb, mongosh, redis-cli, pg_restore]
      host: ["*", "!localhost", "!127.*", "!::1", "!0.0.0.0"]
    action: ask
    why: A database on another machine may hold real data.
    fix: Use a local database.
    examples:
      refuses: [psql -h db.example.com app, "psql postgres://db.example.com/app"]
      allows: [psql -h localhost app, psql app]
