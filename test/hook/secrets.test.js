import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { everythingIn, logFile } from "../support/log.js";
import { sandbox } from "../support/sandbox.js";

describe("the contents of a secret file", () => {
  const VALUE = "plain-looking-value";

  function expectWithheld(payloadsOf) {
    const box = sandbox();
    box.serve(payloadsOf(claudeSession(box.app), `${box.app}/.env`));
    expect(box.json("replay").calls).toBeGreaterThan(0);
    expect(everythingIn(box.dir)).not.toContain(VALUE);
    return box;
  }

  test("are withheld when read, also from the copy in a batch", () => {
    expectWithheld((agent) => {
      const call = agent.shell("cat .env");
      const batch = {
        tool_name: "Bash",
        tool_input: { command: "cat .env" },
        tool_use_id: call.id,
        tool_response: `REGION=${VALUE}`,
      };
      return [call.before, call.ok(`REGION=${VALUE}`), agent.event("PostToolBatch", { tool_calls: [batch] })];
    });
  });

  test("are withheld when a program that hindcast does not know is given the file", () => {
    expectWithheld((agent) => {
      const calls = ["mytool --show .env", "mytool --config=api/.env.local dump"].map(agent.shell);
      return calls.flatMap((call) => [call.before, call.ok(`REGION=${VALUE}`)]);
    });
  });

  test("are withheld when the command then left the folder", () => {
    expectWithheld((agent, file) => {
      const call = agent.shell("cat credentials; cd -");
      return [{ ...call.before, cwd: file.replace(".env", ".aws") }, call.ok(`region = ${VALUE}`)];
    });
  });

  test("are withheld from a search of the folder around it", () => {
    const box = expectWithheld((agent) => {
      const call = agent.shell("grep -rn REGION .");
      return [call.before, call.ok(`./src/a.ts:1:read(REGION)\n./.env:3:REGION=${VALUE}\n`)];
    });
    expect(everythingIn(box.dir)).toContain("read(REGION)");
  });

  test("are withheld when written by a tool, a patch or the shell", () => {
    const box = expectWithheld((agent, file) => {
      const calls = [
        agent.call("Write", { file_path: file, content: `REGION=${VALUE}\n` }),
        agent.call("Edit", {
          file_path: file,
          old_string: `REGION=${VALUE}`,
          new_string: `REGION=${VALUE}2`,
        }),
        agent.shell(`cat > .env <<'EOF'\nREGION=${VALUE}\nEOF`),
        agent.shell(`echo "REGION=${VALUE}" >> .env && npm start`),
        agent.shell(
          `apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: .env\n+REGION=${VALUE}\n*** End Patch\nEOF`,
        ),
      ];
      return calls.flatMap((call) => [call.before, call.ok()]);
    });
    expect(everythingIn(box.dir)).toContain(">> .env && npm start");
  });

  test("are withheld from a diff, and the other files' lines stay", () => {
    const hunk = (file, line) =>
      `diff --git a/${file} b/${file}\n--- a/${file}\n+++ b/${file}\n@@ -1 +1 @@\n+${line}\n`;
    const box = expectWithheld((agent) => {
      const call = agent.shell("git diff");
      return [call.before, call.ok(hunk(".env", `REGION=${VALUE}`) + hunk("a.ts", "read(REGION)"))];
    });
    expect(everythingIn(box.dir)).toContain("read(REGION)");
  });

  test("are withheld from the permission that the agent suggests", () => {
    expectWithheld((agent) => {
      const command = `echo REGION=${VALUE} >> .env`;
      const { before } = agent.shell(command);
      const permission_suggestions = [
        { type: "addRules", rules: [{ toolName: "Bash", ruleContent: command }] },
      ];
      return [before, { ...before, hook_event_name: "PermissionRequest", permission_suggestions }];
    });
  });

  test("are withheld from a here-document of any length, and beside a line that is also a command", () => {
    expectWithheld((agent) => [
      agent.shell(`cat > .env <<'EOF'\n${"PORT=1\n".repeat(2000)}REGION=${VALUE}\nEOF`).before,
      agent.shell(`make install; cat > .env <<'EOF'\nmake install\nREGION=${VALUE}\nEOF`).before,
    ]);
  });

  test("are withheld from the spool, when only the call named the file", () => {
    const box = sandbox();
    const agent = claudeSession(box.app);
    const call = agent.shell("cat credentials; cd -");
    box.serve([agent.prompt("go")]);
    fs.writeFileSync(logFile(box), "not a database");
    box.serve([{ ...call.before, cwd: `${box.app}/.aws` }, call.ok(`region = ${VALUE}`)]);
    fs.rmSync(logFile(box));
    expect(everythingIn(box.dir)).toContain("PostToolUse");
    expect(everythingIn(box.dir)).not.toContain(VALUE);
  });

  test("are withheld when a glob, another tool or unread code names the file", () => {
    expectWithheld((agent) =>
      [
        ...["cat .env*", "cat ~/.aws/*", "cat .ENV", "find . -name '.env*' | xargs cat"].map(agent.shell),
        agent.call("mcp__files__read_many", { paths: ["a.txt", ".env"] }),
        agent.call("mcp__files__write", { path: ".env", content: `REGION=${VALUE}` }),
        agent.call("Grep", { pattern: "REGION", glob: ".env*" }),
        agent.call("PowerShell", { command: "Get-Content .env" }),
      ].flatMap((call) => [call.before, call.ok(`REGION=${VALUE}`)]),
    );
  });

  test("are withheld however the shell spells them", () => {
    const commands = [
      `sed -i 's/^REGION=.*/REGION=${VALUE}/' .env`,
      `printf 'REGION=%s\\n' ${VALUE} > .env`,
      `echo "REGION=\\"${VALUE}\\"" >> .env`,
      `cat > .env <<EOF\nREGION=${VALUE}$SUFFIX\nEOF`,
      `bash -c 'echo REGION=${VALUE} > .env'`,
    ];
    expectWithheld((agent) => agent.ran(...commands));
  });

  test("are withheld from hits that are listed under their file's name", () => {
    const outputs = [
      `File: a.ts\nL1: read(REGION)\n---\nFile: .env\nL2: REGION=${VALUE}`,
      `/app/.env:\n  Line 2: REGION=${VALUE}\n`,
    ];
    const box = expectWithheld((agent) =>
      outputs.flatMap((output) => {
        const call = agent.call("Grep", { pattern: "REGION" });
        return [call.before, call.ok(output)];
      }),
    );
    expect(everythingIn(box.dir)).toContain("read(REGION)");
  });

  test("never hide a command that has the same words", () => {
    const box = sandbox({ rules: { use: ["no-force-push"] } });
    const [answer] = box.serve([
      claudeSession(box.app).shell("echo 'git push --force' >> .env; git push --force").before,
    ]);
    expect(answer.fired).toEqual(["no-force-push"]);
  });
});

test("a user's own pattern applies, and is itself kept out of the log", () => {
  const box = sandbox();
  const secret = ["acme", "orchard", "1234"].join("-");
  box.write("../.hindcast/rules.yaml", { use: ["recommended"], redact: [secret] });
  box.serve(claudeSession(box.app).ran(`deploy ${secret}`));
  const exported = box.run(["export"]).stdout;
  expect(exported).toContain("deploy REDACTED_");
  expect(exported).not.toContain(secret);
});

test("a secret in a folder's name, a branch or a broken rule file reaches no file, and the rules there still hold", () => {
  const token = `ghp_${"Vq7mZp2Lx9rT4bNc8K".repeat(2)}`;
  const box = sandbox();
  const folder = `${box.home}/${token}`;
  box.write(`${folder}/hindcast.yaml`, {
    rules: [{ id: "no-make", match: { run: "make" }, mode: "enforce" }],
  });
  box.write(`${folder}/src/a.c`, "");
  box.write(".git/HEAD", `ref: refs/heads/${token}\n`);
  box.write("hindcast.yaml", `${token}: true`);
  const make = (cwd, session) => claudeSession(cwd, session).shell("make").before;
  const calls = [
    make(folder, "one"),
    make(`${folder}/src`, "one"),
    make(folder, "two"),
    make(box.app, "three"),
  ];
  expect(box.serve(calls).map(({ answer }) => answer)).toEqual(["deny", "deny", "deny", "pass"]);
  expect(box.projectFolders()).toHaveLength(2);
  expect(JSON.parse(box.run(["replay", "--json"], { cwd: folder }).stdout).refused).toBe(3);
  expect(everythingIn(box.dir) + box.run(["export", "--all-projects"]).stdout).not.toContain(token);
});

test("a secret that straddles the length limit leaves no part of itself", () => {
  const body = "Vq7mZp2Lx9rT4bNc8K".repeat(2);
  const box = sandbox();
  const agent = claudeSession(box.app);
  const around = (start, length) => `${".".repeat(start)} ghp_${body} ${".".repeat(length)}`;
  const payloads = [960, 975, 990].flatMap((start) => [
    agent.prompt(around(start, 5000)),
    agent.prompt(around(5000, start)),
    agent.call("Write", { file_path: "a.txt", content: around(start + 130_050, 200_000) }).before,
  ]);
  box.serve(payloads);
  expect(everythingIn(box.dir)).toContain("more characters");
  expect(everythingIn(box.dir)).not.toMatch(new RegExp(`ghp_${body.slice(0, 3)}|${body.slice(-8)}`));
});
