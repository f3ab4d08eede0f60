// The real agents: where each comes from, and how it runs headless against a model at `url`.
// A build with `onNode20` needs Node 22 or later. That key describes its last version that does not.

const KEY = "fake-key-for-mock-only";
const described = (command) => ({ command, description: "Run a command" });

const claude = {
  agent: "claude",
  package: "@anthropic-ai/claude-code@2.1.358",
  program: `@anthropic-ai/claude-code-linux-${process.arch}/claude`,
  args: (task) => ["-p", task, "--permission-mode", "manual", "--allowedTools=Bash,Agent,Grep"],
  env: (url) => ({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
  }),
  shell: (command) => ({ tool: "Bash", input: described(command) }),
  delegate: (prompt) => ({
    tool: "Agent",
    input: { description: "Help", prompt, subagent_type: "general-purpose", run_in_background: false },
  }),
  search: (glob) => ({ tool: "Grep", input: { pattern: ".", glob, output_mode: "content" } }),
  withoutHooks: ["--bare"],
  lock: { "/etc/claude-code/managed-settings.d/10-lock.json": { allowManagedHooksOnly: true } },
  switchOff: (write) => write("app/.claude/settings.local.json", { disableAllHooks: true }),
};

const codex = {
  agent: "codex",
  package: "@openai/codex@0.177.4",
  program: ".bin/codex",
  // Trusting a hook is the person's step, which `connect` leaves to them. This flag stands in for it.
  args: (task) => ["exec", "-s", "danger-full-access", "--dangerously-bypass-hook-trust", task],
  env: () => ({ MOCK_API_KEY: KEY }),
  files: (url, app) => ({
    ".codex/config.toml": `model = "gpt-5.5"
model_provider = "mock"
check_for_update_on_startup = false
analytics = { enabled = false }
features = { plugins = false, apps = false, daemon_auto_start = false, daemon_updates = false }

[projects."${app}"]
trust_level = "trusted"

[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
wire_api = "responses"
env_key = "MOCK_API_KEY"
`,
  }),
  shell: (cmd) => ({ tool: "exec_command", input: { cmd } }),
  // It has no tool for searching.
  search: (glob) => codex.shell(`grep -r --include='${glob}' . .`),
  withoutHooks: ["--disable", "hooks"],
  lock: { "/etc/codex/requirements.toml": "allow_managed_hooks_only = true\n" },
  switchOff: (write) => write("app/.codex/config.toml", "[features]\nhooks = false\n"),
};

const gemini = {
  agent: "gemini",
  package: "@google/gemini-cli@0.72.0",
  program: ".bin/gemini",
  args: (task) => ["-m", "gemini-2.5-flash", "--approval-mode", "yolo", "-p", task],
  env: (url) => ({ GEMINI_API_KEY: KEY, GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_TRUST_WORKSPACE: "true" }),
  files: () => ({
    ".gemini/settings.json": {
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    },
  }),
  shell: (command) => ({ tool: "run_shell_command", input: described(command) }),
  delegate: (prompt) => ({ tool: "invoke_agent", input: { agent_name: "generalist", prompt } }),
  subagentEnding: { tool: "complete_task", input: { result: { response: "Done." } } },
  briefsSubagents: false,
  search: (glob) => ({ tool: "grep_search", input: { pattern: ".", include_pattern: glob } }),
  lock: { "/etc/gemini-cli/settings.json": { hooksConfig: { enabled: false } } },
};

const opencode = {
  agent: "opencode",
  env: () => ({
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
    OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
    npm_config_offline: "true",
  }),
  files: (url) => ({
    ".config/opencode/opencode.json": {
      autoupdate: false,
      share: "disabled",
      model: "mock/mock-model",
      provider: {
        mock: {
          npm: "@ai-sdk/openai-compatible",
          options: { baseURL: `${url}/v1`, apiKey: KEY },
          models: { "mock-model": {} },
        },
      },
    },
  }),
  search: (include) => ({ tool: "grep", input: { pattern: ".", include } }),
};

const opencode1 = {
  ...opencode,
  package: "opencode-ai@1.19.5",
  program: `opencode-linux-${process.arch}/bin/opencode`,
  args: (task) => ["run", task],
  shell: (command) => ({ tool: "bash", input: described(command) }),
  delegate: (prompt) => ({ tool: "task", input: { description: "Help", prompt, subagent_type: "general" } }),
  sendsBack: false,
  withoutHooks: ["--pure"],
};

const opencode2 = {
  ...opencode,
  package: "@opencode/cli@2.2.5",
  program: `@opencode/cli-linux-${process.arch}/bin/opencode`,
  args: (task) => ["run", "--standalone", task],
  shell: (command) => ({ tool: "shell", input: { command } }),
  delegate: (prompt) => ({ tool: "subagent", input: { description: "Help", prompt, agent: "general" } }),
};

const cline = {
  agent: "cline",
  package: "cline@3.0.76",
  program: `@cline/cli-linux-${process.arch}/bin/cline`,
  args: (task) => ["--act", task],
  env: () => ({ CLINE_TELEMETRY_DISABLED: "1", DO_NOT_TRACK: "1", CLINE_NO_AUTO_UPDATE: "1" }),
  files: (url) => ({
    ".cline/data/settings/providers.json": {
      version: 1,
      lastUsedProvider: "openai-compatible",
      providers: {
        "openai-compatible": {
          settings: { provider: "openai-compatible", apiKey: KEY, model: "mock-model", baseUrl: `${url}/v1` },
          updatedAt: "2027-01-01T00:00:00.000Z",
          tokenSource: "manual",
        },
      },
    },
  }),
  shell: (command) => ({ tool: "run_commands", input: { commands: [command] } }),
  delegate: (task) => ({ tool: "spawn_agent", input: { systemPrompt: "Be brief.", task } }),
  sendsBack: false,
  // Its search tool takes no filter.
  search: (glob) => cline.shell(`grep -r --include='${glob}' . .`),
};

const copilot = {
  agent: "copilot",
  package: "@github/copilot@1.0.102",
  program: `@github/copilot-linux-${process.arch}/copilot`,
  args: (task) => ["-p", task, "--allow-all-tools"],
  env: (url) => ({
    GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS: "true",
    COPILOT_OFFLINE: "true",
    COPILOT_AUTO_UPDATE: "false",
    COPILOT_MODEL: "gpt-4.1",
    COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
    COPILOT_PROVIDER_API_KEY: KEY,
  }),
  shell: (command) => ({ tool: "bash", input: described(command) }),
  delegate: (prompt) => ({
    tool: "task",
    input: { name: "help", description: "Help", prompt, agent_type: "general-purpose", mode: "sync" },
  }),
  search: (glob) => ({ tool: "grep", input: { pattern: ".", glob, output_mode: "content" } }),
  reportsTokens: false,
  lock: { "/etc/github-copilot/managed-settings.json": { allowManagedHooksOnly: true } },
};

const qwen = {
  agent: "qwen",
  package: "@qwen-code/qwen-code@0.24.4",
  program: ".bin/qwen",
  // That version has no safe mode, and keeps no history of a subagent.
  onNode20: { package: "@qwen-code/qwen-code@0.15.10", withoutHooks: undefined, delegate: undefined },
  args: (task) => ["--approval-mode", "yolo", "-p", task],
  env: (url) => ({ OPENAI_API_KEY: KEY, OPENAI_BASE_URL: `${url}/v1`, OPENAI_MODEL: "mock-model" }),
  files: () => ({
    ".qwen/settings.json": {
      security: { auth: { selectedType: "openai" } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false },
      memory: { enableManagedAutoMemory: false },
    },
  }),
  shell: (command) => ({ tool: "run_shell_command", input: { command, is_background: false } }),
  search: (glob) => ({ tool: "grep_search", input: { pattern: ".", glob } }),
  delegate: (prompt) => ({
    tool: "agent",
    input: { description: "Help", prompt, subagent_type: "general-purpose", run_in_background: false },
  }),
  briefsSubagents: false,
  withoutHooks: ["--safe-mode"],
  lock: { "/etc/qwen-code/settings.json": { disableAllHooks: true } },
};

const pi = {
  agent: "pi",
  package: "@earendil-works/pi-coding-agent@1.11.0",
  program: ".bin/pi",
  // With -p, that version exits before it can be sent back.
  onNode20: { package: "@earendil-works/pi-coding-agent@0.74.2", sendsBack: false },
  args: (task) => ["--model", "mock/mock-model", "--tools", "bash,grep", "-p", task],
  env: () => ({ PI_OFFLINE: "1" }),
  files: (url, app) => ({
    ".pi/agent/trust.json": { [app]: true },
    ".pi/agent/models.json": {
      providers: {
        mock: {
          baseUrl: `${url}/v1`,
          api: "openai-completions",
          apiKey: KEY,
          models: [{ id: "mock-model" }],
        },
      },
    },
  }),
  shell: (command) => ({ tool: "bash", input: { command } }),
  search: (glob) => ({ tool: "grep", input: { pattern: ".", glob } }),
  withoutHooks: ["--no-extensions"],
};

const droid = {
  agent: "droid",
  package: "droid@0.215.0",
  program: `@factory/cli-linux-${process.arch}/bin/droid`,
  args: (task) => ["exec", "--auto", "high", "-m", "custom:mock-0", task],
  env: () => ({ FACTORY_DROID_AUTO_UPDATE_ENABLED: "false" }),
  // With a model of one's own it needs no account.
  files: (url) => ({
    ".factory/settings.json": {
      customModels: [
        {
          model: "mock-model",
          displayName: "mock",
          baseUrl: `${url}/v1`,
          apiKey: KEY,
          provider: "generic-chat-completion-api",
        },
      ],
    },
  }),
  shell: (command) => ({
    tool: "Execute",
    input: { command, summary: "Run", riskLevel: "low", riskLevelReason: "A test" },
  }),
  search: (glob) => ({ tool: "Grep", input: { pattern: ".", glob_pattern: glob, output_mode: "content" } }),
  reportsPrompts: false,
  reportsTokens: false,
  reportsFailures: false,
  lock: { "/etc/factory/settings.json": { allowManagedHooksOnly: true } },
};

export const BUILDS = { claude, codex, gemini, opencode1, opencode2, cline, copilot, qwen, pi, droid };

export const buildOf = (name, nodeMajor) => ({
  ...BUILDS[name],
  ...(nodeMajor < 22 && BUILDS[name].onNode20),
});
