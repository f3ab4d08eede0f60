import fc from "fast-check";
import { expect, test } from "vitest";
import { ANY_TEXT, showPartial } from "../../src/event/partial-text.ts";
import { actionsOf } from "../../src/shell/actions.ts";

const windows = { cwd: "/c/dev/app", root: "/c/dev/app", home: "/c/Users/dev" };
const read = (command, dialect) => actionsOf([{ kind: "shell", command, dialect }], windows);

/** `!` marks a recursive delete, `?` a read that the model does not see, and "unreadable" the rest. */
function summary(actions) {
  return actions
    .flatMap(({ program, effect, target, recursive, shown, command }) => {
      if (program === ANY_TEXT) return "unreadable";
      if (program === "git") return `git ${command.args.map(showPartial).join(" ")}`;
      const mark = recursive ? "!" : effect === "read" && !shown ? "?" : "";
      return effect === "none" ? [] : `${effect}${mark} ${showPartial(target).replace("/c/dev/app/", "")}`;
    })
    .join(", ");
}

const cases = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) =>
      line
        .replaceAll("⏎", "\n")
        .replaceAll("´", "`")
        .split(/ +=> ?/),
    );

test.each(
  cases(String.raw`
Remove-Item -Recurse -Force C:\data\*                         => delete! /c/data/*
rm -r -fo ..\other -ea SilentlyContinue                       => delete! /c/dev/other
remove-item -LiteralPath 'a b', "c" -Recurse:$false           => delete a b, delete c
Remove-Item dist -Recurse -WhatIf                             =>
Remove-Item logs -Exclude a.log,b.log                         => delete logs/…
Remove-Item Env:\TOKEN; Remove-Item HKCU:\Software\X          =>
Remove-Item "$env:USERPROFILE\.ssh" -Recurse; del ~\a         => delete! /c/Users/dev/.ssh, delete /c/Users/dev/a
$home = "$env:TEMP\t"; Remove-Item $home -Recurse             => delete! /c/Users/dev
$Dir = Join-Path $PWD 'out'⏎Remove-Item $dir\a.txt            => delete out/a.txt
$all = @('a', 'b'); $all += 'c'; ri $all                      => delete a, delete b, delete c
foreach ($d in 'a','b') { rmdir "D:\$d" -Recurse }            => delete! /d/a, delete! /d/b
gci src -Recurse -Filter *.orig | Remove-Item                 => delete src/**/*.orig
gci logs | ? { $_.Length -gt 1kb } | % { rm $_.FullName }     => delete logs/…
if (Test-Path a) { rm a } elseif ($x -eq 1) { rm b }⏎else { rm c } => delete a, delete b, delete c
try { rm a } catch [System.Exception] { rm b } finally { rm c }    => delete a, delete b, delete c
switch ($x) { 'a' { rm a } default { rm b } }                 => delete a, delete b
for ($i = 0; $i -lt 3; $i++) { git fetch }; do { rm a } while ($false) => git fetch, delete a
function Clean($p) { rm $p }; function Never { rm b }; clean a     => delete …
[IO.Directory]::Delete('D:\x', $true); (Get-Item a).Delete()  => delete! /d/x, delete a
Set-Location src; git.exe push 2>&1 | Out-Null; rm a          => git push, delete src/a
& "C:\Program Files\Git\bin\git.exe" push origin ´⏎  topic    => git push origin topic
git commit -m @'⏎rm a⏎'@ && git tag "v$(1 + 1)" <# rm b #> # rm c  => git commit, git tag v11
Write-Host 'rm a; git push' "it's ´"rm b´""                   =>
Get-Content .env | Select-Object -First 3                     => read .env
(gc .env) -replace 'a', 'b'                                   => read .env
$t = Get-Content .env; (Get-Content .env).Count               => read? .env, read? .env
Select-String -Path .gitignore -Pattern .env                  => read .gitignore
'a' | Out-File x.txt; Set-Content y.txt 'b'; echo c > $null   => write x.txt, write y.txt
Copy-Item a\b.txt c\; Move-Item -Path d -Destination e        => read? a/b.txt, write c/b.txt, write d, write e
iwr https://example.com/a.zip -OutFile a.zip                  => fetch example.com, download a.zip
irm -Method Post -Uri https://example.com -Body (@{ a = 1; 'b' = $c } | ConvertTo-Json) => send example.com
.\build.ps1 -Fast; pwsh -NoProfile -File t.ps1                => execute build.ps1, execute t.ps1
bash -c 'rm -rf a'; robocopy empty D:\x /MIR /XD y            => delete! a, read? empty, delete /d/x/…
cmd /c "rmdir /s /q \"E:\p\""                                 => delete! /, delete! /e/p
if ($a) { return }; Microsoft.PowerShell.Management\Remove-Item a => delete a
gc .env | % { $k, $v = $_ -split "="; [Environment]::SetEnvironmentVariable($k, $v) } => read? .env
gc .env | Out-File b; $a = 'push', 'x'; git @a => read? .env, write b, git push x
git status; if (                                              => git status, unreadable
`),
)("PowerShell's %j", (line, expected) => {
  expect(summary(read(line, "powershell"))).toBe(expected);
});

test.each(
  cases(String.raw`
cmd //c rd /s /q 'C:\my work'                                 => delete! /c/my work
cmd /c 'cd /d D:\x && del /f/q *.log 2>nul & type a'          => delete /d/x/*.log, read /d/x/a
cmd /c 'set D=out& if exist %D% (RMDIR /S %d%) else echo rd a' => delete! out
cmd /c 'for /d %i in (a b) do @rd /s /q "%i"'                 => delete! a, delete! b
powershell.exe -NoProfile "Remove-Item a; git push"           => delete a, git push
Remove-Item -Recurse C:\a\b                                   => delete! /c/a/b
git fetch; Remove-Item ..\a                                   => git fetch, delete /c/dev/a
echo "a; Remove-Item b" && rm c\d                             => delete cd
rmdir /s /q d:\                                               => delete! /d
fish -c 'set d a b; for x in $d; rm $x; end; and git push'    => delete a, delete b, git push
fish -c 'if test -e a; rm (echo a); else; rm b; end'          => delete a, delete b
for f (a b) rm $f                                             => delete a, delete b
foreach f (a b)⏎rm $f⏎end                                     => delete a, delete b
repeat 2 { rm a }                                             => delete a
rm *.log(N) b; echo x >! c                                    => delete *.log, delete b, write c
zsh -c 'a=(x y); rm $'"{a[1]}"                                => delete x
eval "$(mise activate bash)"; source <(direnv hook bash); RM a => delete a
awk '$1 > 2 { print $2 > "a"; print ($1 > 2) }' f             => read f, write a
awk '/a|b/ { system("rm a") }' f                              => read f, delete a
sed -n -e '/w x/w a' -e 's/e/w/gw b' f                        => read f, write a, write b
`),
)("the line %j", (line, expected) => {
  expect(summary(read(line))).toBe(expected);
});

test.each([
  ["awk 'NR > 1 && /a|b/ { print \"a > b\" }' f", true],
  ["sed -n '1,5p;/^we/d;s|w|e|' f", true],
  ["sed '/^import/a\\\n\t\"entire\"\n' f", true],
  ["awk '{ print | \"cat\" }' f", false],
  ["awk '{ print > $1 }' f", false],
  ["awk -f script.awk f", false],
  ["sed 's/a/ls/e' f", false],
  ["find . -fprintf out %p", false],
  ["date -s 12:00", false],
])("%j is read-only: %s", (line, expected) => {
  expect(read(line)[0].command.readOnly).toBe(expected);
});

test.each(["powershell", "cmd", "fish"])("any text in %s is read without a crash or a stall", (dialect) => {
  const pieces = String.raw`( ) { } [ ] " ' @" @' $( @{ $a . :: , ; | & % -x = + \ if foreach end rm a 1 > #`;
  const piece = fc.constantFrom(...pieces.split(" "), " ", "\n", "`");
  const text = fc.array(piece, { maxLength: 14 }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(
      text,
      fc.constantFrom(1, 1, 1, 120),
      (part, times) => read(part.repeat(times), dialect).length > 0,
    ),
    { seed: 1, numRuns: 400 },
  );
});
