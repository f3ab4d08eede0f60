/** Providers' ids are random and longer. Local and scripted models count from `call_1` in every session. */
const UNIQUE_ID_LENGTH = 20;

export function isUniqueId(id: string | undefined): boolean {
  return id !== undefined && id.length >= UNIQUE_ID_LENGTH;
}

/** What tells a record of a transcript from the others of its session. The hook and import must agree on it. */
export function recordIdentity(id: string, subagent: string | undefined): string {
  return isUniqueId(id) ? id : `${subagent} ${id}`;
}
