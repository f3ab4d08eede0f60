const INJECTED =
  /^\s*<(?:heartbeat|subagent_notification|hook_prompt|turn_aborted|environment_context|user_instructions)[\s>]/;

/** Text that arrives in the person's place: automations, notifications, a hook's send-back. */
export function isInjected(prompt: string): boolean {
  return INJECTED.test(prompt);
}
