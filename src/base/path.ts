/** Spells a Windows path as Git Bash does (`C:\a\b` is `/c/a/b`), so that every path has one form. */
export function toPosixPath(path: string): string {
  if (path[1] !== ":" || !/^[a-z]:([\\/]|$)/i.test(path)) return path;
  return `/${path.charAt(0).toLowerCase()}${path.slice(2).replaceAll("\\", "/")}`;
}

export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}
