// Secrets in a fixed place of a fixed phrase: headers, SQL, password files and the like.
import { claimList, claimValue } from "./claim.ts";
import { readValue } from "./read-value.ts";
import type { Level } from "../shell/secret-names.ts";
import { type Anchor, type Detector, endOf } from "./span.ts";

/** Each pattern runs from its anchor to the start of the secret. */
const LEAD_INS: readonly (readonly [anchors: readonly string[], leadIn: RegExp, level: Level])[] = [
  // Headers and signed requests
  [["authorization"], /authorization\\?["']?: ?\\?["']?[a-z][\w-]{1,24} (?![\w-]{1,20}=[^=\s])/iy, "key"],
  [[", signature="], /, Signature=/y, "key"],
  // The secret half of an AWS key, beside its id
  [["AKIA", "ASIA"], /A[KS]IA[A-Z\d]{16}["']?[,:\s]{1,8}(?=["']?[A-Za-z\d+/]{40}(?![\w+/]))/y, "key"],
  [["bw_session", "op_session"], /[BO][WP]_SESSION\w{0,40}=/y, "key"],
  // The private parts of a JSON Web Key
  [['"d":', '"p":', '"q":', '"k":', '"dp":', '"dq":', '"qi":'], /"\w\w?": ?(?="[\w-]{42})/y, "vague"],
  [["jenkins-crumb"], /jenkins-crumb: ?/iy, "key"],
  [["pat =", "pat=", "pat:"], /(?<![a-z])pat ?[:=] ?/iy, "key"],
  [["_api=", "_api =", "_api:", '_api":'], /_api"? ?[:=] ?(?=["']?[\w-]{16,200}(?![\w./(-]))/iy, "key"],
  [["_sk=", "_sk =", "_sk:"], /_sk ?[:=] ?(?=["']?[\w+/-]{24})/iy, "key"],
  [["appid="], /(?<=[?&])appid=(?=[\da-f]{32}\b)/iy, "key"],
  [["Basic "], /Basic (?=[A-Za-z\d+/]{16,400}={0,2}(?![\w+/.(-]))/y, "key"],
  // Bundler's login to a server of gems
  [["BUNDLE_"], /BUNDLE_(?!MIRROR)\w{1,60}__(?:COM|IO|ORG|NET|DEV)["']? ?[:=] ?/y, "auth"],
  // A client that is made with its key alone
  [["client(", "api(", "sdk("], /[a-z]{3,6}\(\s{0,40}(?=\\*["'](?!0x)[\w-]{20,200}\\*["'])/iy, "key"],
  // Android's build files, and connection strings with spaces
  [
    ["buildconfigfield"],
    /\w{16}[ (]["']String["'] ?, ?["']\w{0,60}(?:KEY|TOKEN|SECRET|PASSWORD)["'] ?, ?["'](?=\\?")/y,
    "secret",
  ],
  [
    ["password", "pwd"],
    /(?<=(?:User ?Id|Uid)=[^;\n]{1,100};[ "&+]{0,8})(?:password|pwd)(?: = ?|= )/iy,
    "password",
  ],
  [["sonar.login"], /sonar\.login ?= ?/y, "key"],
  [["net user "], /net user \S{1,64} (?=[^\s/]{1,128} \/add)/iy, "password"],
  [["psexec"], /psexec[^\n;&|]{1,200}? -p /iy, "password"],
  [["bearer "], /bearer {1,4}/iy, "key"],
  [["net use "], /net use (?:\S{1,2} )?\\\\\S{1,200} (?:\/user:\S{1,100} )?(?!\/)/iy, "mention"],
  [["::add-mask::"], /::add-mask::/y, "secret"],
  // Whatever the program, -p after a login or a user's name is likely a password.
  [
    [" -p "],
    /(?<=(?: login(?: [^\s;&|]{1,100}){0,4}| (?:-u|--user|--username) [^\s;&|]{1,100})) -p /y,
    "mention",
  ],
  // SQL
  [["pragma key", "pragma rekey"], /pragma (?:re)?key ?= ?(?=\\*["'])/iy, "password"],
  [
    ["identified "],
    /identified (?:with \S{1,40} )?(?:by|as) (?:password )?(?=\\*["']|\w{1,64};)/iy,
    "password",
  ],
  [["password for "], /password for \S{1,100} ?= ?(?:password\()?(?=')/iy, "password"],
  [["password("], /(?<== ?)password\((?=')/iy, "password"],
  [["requirepass", "masterauth"], /\w{10,11}["']? {1,4}/y, "password"],
  [["pass:"], /(?<=-(?:pass\w{0,4}|k)[ =]["']?)pass:/y, "password"],
  [["securestring "], /(?<=To-)SecureString (?:-String )?(?=["'])/iy, "password"],
  // Calls that take a password or a signing key after another argument
  [
    ["jwt.sign(", "jwt.verify(", "jwt.encode(", "jwt.decode("],
    /jwt\.\w{4,6}\((?:\{[^{}\n]{0,200}\}|[\w.]{1,60}), ?(?=\\?["'])/iy,
    "secret",
  ],
  [["createhmac("], /\w{10}\(\\?["'][\w-]{3,10}\\?["'], ?(?=\\?["'])/y, "secret"],
  [
    ["auth(", "auth=(", "auth = (", "login(", "credential(", "credentials("],
    /[a-z =]{4,11}\(\\?["'][^"'\n]{1,100}["'], ?(?=\\?["'])/iy,
    "password",
  ],
  [
    ["getconnection(", "mysqli_connect(", "mysql_connect(", "mysqli(", "pdo(", "directoryentry("],
    /\w{3,14}\((?:[^,()\n]{1,200},\s{0,40}){2}(?=\\?["'])/y,
    "password",
  ],
  // A wallet's private key, which otherwise looks like a transaction's hash
  [
    [
      "wallet(",
      "account(",
      "from_key(",
      "privatekey(",
      "broadcast(",
      "vm.addr(",
      "rawkey(",
      "signer(",
      "signingkey(",
      "wallet.add(",
      "toecdsa(",
    ],
    /[\w.]{6,10}\(\s{0,40}(?=\\*["']?(?:0x)?[\da-f]{64}\b)/iy,
    "key",
  ],
  [["pk=", "pk =", "pk:"], /(?<![a-z])pk ?[:=] ?(?=["']?0x[\da-f]{64}\b)/iy, "key"],
  [["_transaction(", "signtransaction("], /\w{12,15}\(\w{1,40}, ?(?=["'](?:0x)?[\da-f]{64}\b)/iy, "key"],
  [["accounts"], /accounts\\*["']? ?[:=] ?\[\s{0,80}(?=\\*["'](?:0x)?[\da-f]{64}\b)/iy, "key"],
  [
    ["cast wallet "],
    /cast wallet (?:address|addr|import \S{1,64}|public-key) (?=["']?(?:0x)?[\da-f]{64}\b)/iy,
    "key",
  ],
  // What servers print when they first start, and people when they pass a password on
  [
    ["password for ", "password is generated "],
    /password (?:is generated )?for \S{1,100}(?: is:?|:) /iy,
    "mention",
  ],
  [
    ["password is ", "password for "],
    /password (?:for (?:the )?(?:user(?:name)? )?\S{1,100} )?is (?=\\*["'])/iy,
    "password",
  ],
  [["unseal key ", "recovery key "], /\w{6,8} key \d{1,2}: /iy, "key"],
  [
    [
      "密码:",
      "密码：",
      "密码是",
      "密钥:",
      "密钥：",
      "パスワード",
      "비밀번호",
      "пароль",
      "contraseña",
      "mot de passe",
    ],
    /(?:[^\s:：是]{2,10}|mot de passe) ?[:：=是] ?/iy,
    "mention",
  ],
  // A line of .pgpass
  [
    [":5432:", ":5433:", ":6432:", ":6543:", ":5439:", ":25060:", ":*:"],
    /(?<=(?:^|[\s"'→]|\\n)(?:\*|[A-Za-z][\w.-]{0,200}|[\d.]{7,15})):(?:\d{4,5}|\*):(?:\*|[A-Za-z_][\w-]{0,63}):[\w*.@-]{1,64}:/y,
    "password",
  ],
];

export function phraseAnchors(): Anchor[] {
  return LEAD_INS.flatMap(([literals, leadIn, level]) => {
    const detect: Detector = (scan, at) => {
      const start = endOf(leadIn, scan.text, at);
      const value = start < 0 ? undefined : readValue(scan.text, start);
      if (!value) return 0;
      const opensList = /\[\s*$/.test(scan.text.slice(at, start));
      return opensList ? claimList(scan, value, level) : claimValue(scan, value, level);
    };
    return literals.map((literal) => ({ literal, detect }));
  });
}
