import type { Environment } from "../event/vocabulary.ts";
import type { Home } from "./home.ts";

/** Where an operation runs. An operation takes all of this from here, and nothing from the process. */
export interface Workspace {
  readonly home: Home;
  readonly cwd: string;
  readonly env: Environment;
  /** Notes something that the person should know, though the operation goes on. */
  warn(message: string): void;
}
