import { SECRET_FILES } from "../shell/secret-files.ts";

/** In a list of paths, stands for the files whose contents hindcast withholds from its log. */
export const SECRET_FILES_NAME = "$secret-files";

/** Puts the name back in place of the files, to show a rule as it was written. */
export function withSecretFilesNamed(globs: readonly string[]): readonly string[] {
  if (!SECRET_FILES.every((glob) => globs.includes(glob))) return globs;
  return [SECRET_FILES_NAME, ...globs.filter((glob) => !SECRET_FILES.includes(glob))];
}
