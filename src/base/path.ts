/** Spells a Windows path as Git Bash does (`C:\a\b` is `/c/a/b`), so that every path has one form. */
export function toPosixPath(path: string): string {
  if (path[1] !== ":" || !/^[a-z]:([\\/]|$)/i.test(path)) return path;
  return `/${path.charAt(0).toLowerCase()}${path.slice(2).replaceAll("\\", "/")}`;
}

export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

const MACOS_OR_WINDOWS = /^\/(Users|Volumes|(mnt\/)?[a-z])\//;

/** Whether file names ignore letter case there. The folders tell, so a replay elsewhere gives the same answer. */
export function ignoresCase({
  root,
  home,
}: {
  root?: string | undefined;
  home?: string | undefined;
}): boolean {
  return MACOS_OR_WINDOWS.test(root ?? home ?? "");
}
