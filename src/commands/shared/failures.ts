import { codeOf, InputError } from "../../base/errors.ts";

/** Whether the person can act on an error: it is bad input, or a refusal by the system or by SQLite. */
export function isActionable(error: unknown): error is Error {
  return error instanceof InputError || /^(E[A-Z]+$|SQLITE_)/.test(codeOf(error));
}

/** The message of an error that the person can act on. Any other error is thrown again. */
export function actionableMessage(error: unknown): string {
  if (!isActionable(error)) throw error;
  return error.message;
}
