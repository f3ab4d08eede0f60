import { describe, expect, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { everythingIn } from "../support/log.js";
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
