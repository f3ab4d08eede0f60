// zsh's common forms that are errors to a POSIX parser, and what they stand for.

const REWRITES: readonly (readonly [form: RegExp, meaning: string])[] = [
  // foreach f (a b) … end
  [/\bforeach (\w+) \(([^()\n]{0,500})\)([^]{0,2000}?)[;\n]\s*end\b/g, "for $1 in $2; do :$3\ndone"],
  // for f (a b) { … }, and with one command
  [/\bfor (\w+) \(([^()\n]{0,500})\);? *(?:do\b)/g, "for $1 in $2; do"],
  [/\bfor (\w+) \(([^()\n]{0,500})\);? *\{ ([^{}]{0,2000})\}/g, "for $1 in $2; do $3\ndone"],
  [/\bfor (\w+) \(([^()\n]{0,500})\);? *([^;\n]{1,500})/g, "for $1 in $2; do $3\ndone"],
  [/\bfor (\w+) in ([^;\n]{0,500});(?!\s*do\b)([^;\n]{1,500})/g, "for $1 in $2; do $3\ndone"],
  // repeat 3 { … } and repeat 3; do … done
  [/\brepeat \S{1,20} \{ ([^{}]{0,2000})\}/g, "{ $1\n}"],
  [/\brepeat \S{1,20}?;? do\b/g, "while :; do"],
  // if [[ … ]] { … }
  [/\bif (\[\[[^\n]{0,500}?\]\]) \{ ([^{}]{0,2000})\}/g, "if $1; then $2\nfi"],
  // A glob's qualifiers: *.log(N)
  [/([*?][^\s()'"]{0,200})\([\w.,/@^+[\]-]{1,20}\)(?=[\s;|&)]|$)/g, "$1"],
  // A command's output as a file: =(ls)
  [/ =\(/g, " <("],
];

/** Only for a line that does not parse, since these patterns know nothing of quotes. */
export function withoutZshForms(source: string): string {
  return REWRITES.reduce((text, [form, meaning]) => text.replace(form, meaning), source);
}
