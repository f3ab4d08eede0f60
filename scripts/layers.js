// What each folder of src/ may import. scripts/lint.js holds the source to it.

const CORE = ["base", "event", "shell", "redact", "agents", "step", "rules", "engine"];
const STORAGE = [...CORE, "log", "home", "prepare", "store"];
const CAPABILITIES = [...STORAGE, "hook", "import", "replay", "suggest", "permissions", "connect"];

/** From low to high. A folder may name only folders that come before it. */
export const MAY_IMPORT = {
  base: [],
  event: ["base"],
  shell: ["base", "event"],
  redact: ["base", "event", "shell"],
  agents: ["base", "event", "shell"],
  step: ["base", "event", "shell", "agents"],
  rules: ["base", "event", "shell", "agents", "step"],
  engine: ["base", "event", "step", "rules"],
  log: ["base", "event"],
  home: ["base", "event", "shell", "redact", "agents", "rules", "engine", "log"],
  prepare: ["base", "event", "shell", "redact", "agents", "step", "rules", "log", "home"],
  store: [...CORE, "log", "home", "prepare"],
  hook: STORAGE,
  import: STORAGE,
  replay: [...STORAGE, "import"],
  suggest: [...STORAGE, "replay"],
  permissions: [...STORAGE, "replay", "suggest"],
  connect: [...STORAGE, "hook"],
  view: CAPABILITIES,
  page: [...CAPABILITIES, "view"],
  commands: [...CAPABILITIES, "view", "page"],
  cli: [...CAPABILITIES, "view", "commands"],
  "index.ts": [...CAPABILITIES, "commands"],
};

/** Types alone may come from above: the browser learns what the server answers from the methods themselves. */
export const MAY_IMPORT_TYPES = { page: ["commands"] };

/** This code decides verdicts. Replay equals live only if it does no I/O, even through its imports. */
export const PURE_CODE = /^(event|shell|step|rules\/glob|rules\/pattern|engine)\/|^agents\/\w+\/tools\.ts$/;

/** All that the pure code may reach outside src/. `node:module` only loads re2js on first use. */
export const PURE_PACKAGES = ["effect/Schema", "node:module", "node:path", "re2js", "shell-quote", "unbash"];
