// The bundle behind every other command.
import { runCommandLine } from "../main.ts";

void runCommandLine(process.argv.slice(2));
