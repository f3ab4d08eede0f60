import path from "node:path";
import { configFolder, USUAL_COVERAGE, type Site, type Wiring } from "../wiring.ts";
import source from "./plugin.js?raw";

const folder = (site: Site): string => configFolder(site, "CLINE_DIR", ".cline");

export const wiring: Wiring = {
  programs: ["cline"],
  folder,
  hookFiles: (site) => ({
    user: [path.join(folder(site), "plugins/hindcast.js")],
    project: [path.join(site.root, ".cline/plugins/hindcast.js")],
  }),
  // Its file hooks cannot refuse one call without ending the run.
  hooks: { kind: "plugin", source },
  skillFolders: (site) => ({
    user: path.join(folder(site), "skills"),
    project: path.join(site.root, ".cline/skills"),
  }),
  coverage: USUAL_COVERAGE,
};
