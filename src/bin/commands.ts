// The bundle behind every other command.
import { runCommandLine } from "../cli/main.ts";

void runCommandLine(process.argv.slice(2));
