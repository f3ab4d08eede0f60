# How programs that run a project's scripts let them be spelled.

# For these, `PROGRAM X` is `PROGRAM run X`, unless X is one of the program's own commands.
ownCommands:
  pnpm: >-
    add approve-builds audit bin cat-file config create dedupe deploy dlx doctor env exec fetch i import init
    install licenses link list ls outdated pack patch patch-commit prune publish rebuild remove rm root run
    self-update server setup store uninstall unlink up update upgrade version view why
  yarn: >-
    add audit bin cache check config create dedupe dlx exec global help import info init install licenses link list
    login logout node npm outdated pack patch plugin publish rebuild remove run set unlink up upgrade version why
    workspace workspaces
  bun: >-
    a add audit build c create exec i info init install link outdated patch pm publish remove repl rm run test
    unlink update upgrade why x
  mise: >-
    activate alias backends bin-paths cache completion config deactivate doctor env exec fmt generate i implode
    install latest link list lock ls ls-remote outdated plugins prune r registry reshim run search self-update set
    settings shell sync tasks test-tool tool trust u uninstall unset unuse up upgrade use version watch where which x
  composer: >-
    about archive audit bump config create-project depends diagnose dump-autoload exec global i init install
    licenses list outdated reinstall remove require run run-script search self-update show status u update validate

# For these, only the scripts that are listed may be run without `run`.
shortScripts:
  npm: test start stop restart

# These run every task that is named, so `make tidy vet` runs `make vet`.
severalTasks: [make, gmake, just, task, rake, mvn, mvnw, gradle, gradlew, sbt, turbo, invoke]
