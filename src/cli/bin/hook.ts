// The bundle behind `hook` and the resident. It leaves out the command-line framework, which would double their start.
import { Home } from "../../home/home.ts";
import { runHook } from "../../hook/one-shot.ts";

const [command, ...args] = process.argv.slice(2);
if (command !== "resident") void runHook(args);
else
  void import("../../hook/resident/server.ts").then(({ runResident }) =>
    runResident(new Home(args[0] ?? "")),
  );
