import { describe, expect, test } from "vitest";
import { createRedactor } from "../../src/redact/redactor.ts";
import shapes from "../../src/redact/shapes.yaml";
import { PASSWORD_PLACES, privateKey, secretMaker, shapedSecrets, TOKEN_PLACES } from "../support/secrets.js";
import { fingerprintsIn, key, masked, plant, redactor } from "./support.js";

const fill = secretMaker(7);
const redacted = (text) => masked(redactor.text(text));

describe("by shape", () => {
  test("every kind in the table is planted", () => {
    expect(
      shapedSecrets()
        .map(({ kind }) => kind)
        .sort(),
    ).toEqual(Object.keys(shapes).sort());
  });

  test.each(shapedSecrets())("$kind", ({ kind, secret, text }) => {
    const marker = `REDACTED_${kind}_${redactor.fingerprint(secret)}`;
    for (const place of ["§", "a §.", '("§")', "\x1b[31m§\x1b[0m", String.raw`one\n§\ntwo`, "日本語 §\r\n"]) {
      const written = plant(place, text);
      expect(redactor.text(written)).toBe(written.replace(secret, marker));
    }
  });

  test("wherever it falls in a long text", () => {
    for (const secret of [fill("hf_<a34>"), fill("AKIA<u16>"), fill("glpat-<w20>")]) {
      for (let offset = 32_758; offset < 32_775; offset++) {
        expect(redacted(" ".repeat(offset) + secret).trim()).toBe("§");
      }
    }
  });
});

describe("by position", () => {
  test.each(PASSWORD_PLACES)("a password in %j", (place) => {
    for (const password of [fill("<a14>"), "hunter2", "letmein", "Summer2024!", "P@ssw0rd", "12345678"]) {
      expect(redacted(plant(place, password))).toBe(place);
    }
  });

  test.each(TOKEN_PLACES)("a token in %j", (place) => {
    for (const format of ["<a32>", "<h40>", "<h8>-<h4>-<h4>-<h4>-<h12>"]) {
      expect(redacted(plant(place, fill(format)))).toBe(place);
    }
  });

  test.each([
    ["DB_PASSWORD='§' make", "x&7;Lq|p$a(Z"],
    ["DB_PASSWORD=§\nPORT=1", "k9&Lm;2X(q"],
    ['passphrase: "§"', "correct horse battery staple"],
    ['{"password": "§"}', String.raw`a\"b9\\Zq`],
    ["\ufeffpassword: §\r\n", "swordfish"],
    ["helm install --set a=b,db.password=§,c=d", "swordfish"],
    ["sed -i 's/^PASSWORD=.*/PASSWORD=§/' .env", "hunter2"],
    ["password: §", "pässwörd1"],
    ["DB_PASSWORD=§", "changeme"],
    ["deploy --token § --force", "swordfish"],
    ['{"token": "§"}', "swordfish"],
    ["DSN=app:§@db:5432/shop", "swordfish"],
    ['docker run -e "DB_PASS=§" app', "Tr0ub4dor&3"],
    ["psql --password § app", "Summer2024!"],
    ["https://x-access-token:§@example.com/a", fill("<a32>")],
    ['{"value":"§","name":"API_TOKEN"}', fill("<h32>")],
    ['SECRET_KEY="§', fill("<a32>")],
    ["TOKEN=§ make", fill("<a5000>")],
  ])("all of an awkward value in %j", (place, secret) => {
    expect(redacted(plant(place, secret))).toBe(place);
  });

  test.each([
    "the token for the staging server is §, I think",
    "API key (production): §",
    "acmeToken,§,",
    "<secret>{acme §}</secret>",
    'headers["Authorization"] = "Bearer " + "§"',
    'req.SetBasicAuth("§", "")',
    "use this with algolia: §",
  ])("a random word near a secret's or a service's name in %j", (place) => {
    for (const format of ["<a30><d2>", "<l20><d2>"]) expect(redacted(plant(place, fill(format)))).toBe(place);
  });

  test("the data of a Kubernetes Secret, before or after its kind", () => {
    const places = [
      "apiVersion: v1\ndata:\n  dsn: §\n  other: §\nkind: Secret\nmetadata:\n  name: mydatabase12\n",
      '{\n  "data": {\n    "dsn": "§"\n  },\n  "kind": "Secret",\n  "type": "Opaque"\n}',
      "kind: Secret\ndata:\n  dsn: §\n---\nkind: ConfigMap\ndata:\n  mode: standard\n",
    ];
    for (const place of places) expect(redacted(plant(place, btoa("a plain value")))).toBe(place);
  });

  test("a copy of a random secret goes too", () => {
    const place = "rejected § for TOKEN=§";
    expect(redacted(plant(place, fill("<a24>")))).toBe(place);
  });
});

describe("private keys", () => {
  const { lines, text } = privateKey();
  const rows = text.split("\n");

  test.each([
    ["whole", text],
    ["with CRLF", rows.join("\r\n")],
    ["with escaped line breaks", JSON.stringify({ private_key: text })],
    ["with line numbers", rows.map((row, i) => `    ${i + 1}→${row}`).join("\n")],
    ["on one line", rows.join(" ")],
    ["in a diff", rows.map((row) => `+${row}`).join("\n")],
    ["in search results", rows.map((row, i) => `keys/id:${i + 1}:${row}`).join("\n")],
    ["in joined strings", rows.map((row) => `"${row}\\n" +`).join("\n")],
    ["without its end", rows.slice(0, 4).join("\n")],
    ["without its start", rows.slice(3).join("\n")],
    ["encrypted", [rows[0], "Proc-Type: 4,ENCRYPTED", "", ...rows.slice(1)].join("\n")],
    ["from PGP", privateKey(1, "PGP PRIVATE KEY BLOCK").text],
    ["from PuTTY", ["Private-Lines: 6", ...lines.slice(0, 6)].join("\n")],
  ])("%s", (_, written) => {
    const result = redactor.text(written);
    expect(lines.filter((line) => result.includes(line.slice(1, 9)))).toEqual([]);
  });

  test("keeps its header and footer, and one fingerprint however it is wrapped", () => {
    expect(redacted(text)).toBe([rows[0], "§", rows.at(-1)].join("\n"));
    expect(fingerprintsIn(JSON.stringify(text))).toEqual(fingerprintsIn(text));
  });

  test("a certificate stays", () => {
    const certificate = privateKey(1, "CERTIFICATE").text;
    expect(redactor.text(certificate)).toBe(certificate);
  });
});

test.each([
  "git show <h40>",
  "id=<h8>-<h4>-<h4>-<h4>-<h12>",
  '"integrity": "sha512-<b86>=="',
  "docker://alpine:3.19@sha256:<h64>",
  "cache-key: linux-x64-<h32>",
  "key: <h40>",
  "fix the token refresh in <h40>",
  "token expired for request <a24>",
  '{"token": null, "cursor": "<a24>"}',
  "password reset for user_<a24>",
  "auth failed, trace id <h32>",
  "CLOUDFLARE_ACCOUNT_ID=<h32>",
  "netlify deploy --site <h8>-<h4>-<h4>-<h4>-<h12>",
  "deploy key ssh-ed25519 AAAAC3NzaC1lZDI1NTE5<a48>",
  "PUBLIC_KEY=<b44>",
  "task-scheduler-configuration-for-the-nightly-build",
  "sk-learn-compatible-estimator-interface-for-things",
  "ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx",
  'token === ""',
  "API_KEY=$API_KEY",
  "API_KEY=<your key>",
  "API_KEY=your-api-key-here",
  "password: ${{ secrets.PW }}",
  "PASSWORD=%PW%",
  "PASSWORD=\nmake install",
  "postgres://user:password@localhost/app",
  "max_tokens=4096",
  '"input_tokens": 12345678',
  '"jsonwebtoken": "^9.0.2-beta1"',
  "password = getpass()",
  "connect(password=password, token=args.token)",
  "  password: string;",
  "  password: SecretStr",
  'label = { password: "Password is required" }',
  '["password", "username"]',
  "PASSWORD_FILE=/run/secrets/db1",
  "PWD=/home/me/app2",
  "SECRET_NAME=prod-db-1",
  "--- PASS: TestLogin2 (0.01s)",
  "src/auth/token.ts:123:45",
  "grep -rn password src2/",
  "psql --no-password app",
  "mysql -p -h db1 app",
  "docker run -p 8080:80 app",
  "docker build --secret id=npm,src=.npmrc .",
  "curl -u $USER:$PASS https://example.com",
  "git commit -m 'auth: refresh-token2 rotation'",
])("%j is no secret", (format) => {
  const text = fill(format);
  expect(redactor.text(text)).toBe(text);
});

describe("fingerprints", () => {
  test("one secret has one, wherever and as whichever kind it is found", () => {
    const secret = fill("<a20>+<a11>");
    const places = ["PASSWORD=§", "mysql -p§", "Authorization: Bearer §", '{"api_key":"§"}'];
    const texts = [...places.map((place) => plant(place, secret)), `/?token=${encodeURIComponent(secret)}`];
    for (const text of texts) expect(fingerprintsIn(text)).toEqual([redactor.fingerprint(secret)]);
  });

  test("they depend on the key", () => {
    expect(createRedactor({ key: Buffer.from("other") }).fingerprint("a")).not.toBe(
      redactor.fingerprint("a"),
    );
  });

  test("those of markers are collected", () => {
    const secret = fill("ghp_<a36>");
    expect(fingerprintsIn(redactor.text(secret))).toEqual([redactor.fingerprint(secret)]);
  });
});

test("a withheld file leaves one marker and the fingerprints of its values", () => {
  const [unnamed, password] = [fill("<h32>"), "hunter2"];
  const found = new Map();
  const marker = redactor.withhold(`PORT=3000\r\nACME="${unnamed}"\r\nDB_PASSWORD=${password}\r\n`, found);
  expect(masked(marker)).toBe("§");
  expect(new Set(found.keys())).toEqual(new Set([unnamed, password].map(redactor.fingerprint)));
  expect(redactor.withhold(marker)).toBe(marker);
});

describe("the user's patterns", () => {
  test("match whole, or only their group named secret, and leave markers alone", () => {
    const custom = createRedactor({
      key,
      patterns: ["acme-\\d+", "door (?P<secret>\\d{4})", "[0-9a-f]{12}"],
    });
    const once = custom.text("😀 acme-42 and door 1234");
    expect(masked(once)).toBe("😀 § and door §");
    expect(custom.text(once)).toBe(once);
  });

  test("cannot backtrack", () => {
    const text = `${"a".repeat(5000)}!`;
    expect(createRedactor({ key, patterns: ["(a+)+$"] }).text(text)).toBe(text);
  });

  test("an invalid one is named", () => {
    expect(() => createRedactor({ key, patterns: ["("] })).toThrow('pattern "(" is invalid');
  });
});
