// Planted secrets, built at run time so that no file of the project holds one.
// The formats are written out here on their own, not derived from the redactor's table.

const LOWER = "abcdefghijklmnopqrstuvwxyz";
const UPPER = LOWER.toUpperCase();
const DIGITS = "0123456789";
const ALPHABETS = {
  a: LOWER + UPPER + DIGITS,
  b: `${LOWER}${UPPER}${DIGITS}+/`,
  d: DIGITS,
  h: `${DIGITS}abcdef`,
  l: LOWER + DIGITS,
  u: UPPER + DIGITS,
  w: `${LOWER}${UPPER}${DIGITS}_-`,
};

/** `<a36>` stands for 36 characters of alphabet `a`. What comes before a `|` is not secret. */
const FORMATS = {
  adobe_secret: "p8e-<a32>",
  age_key: "AGE-SECRET-KEY-1<u58>",
  airtable_token: "pat<a14>.<h64>",
  aiven_password: "AVNS_<w19>",
  alibaba_key: "LTAI<a20>",
  anthropic_key: "sk-ant-api03-<w93>AA",
  apify_token: "apify_api_<a36>",
  artifactory_token: "AKCp<a69>",
  atlassian_token: "ATATT3xFfGF0<w171>=<u8>",
  aws_access_key: "AKIA<u16>",
  aws_appsync_key: "da2-<l26>",
  aws_bedrock_key: "ABSK<b120>",
  aws_mws_token: "amzn.mws.<h8>-<h4>-<h4>-<h4>-<h12>",
  aws_session_token: "IQoJb3JpZ2luX2Vj<b600>",
  azure_client_secret: "<a3>8Q~<w34>",
  azure_key: "<a52>JQQJ99<a26>",
  azure_storage_key: "<a1><b75>+ASt<b6>==",
  brevo_key: "xkeysib-<h64>-<a16>",
  buildkite_token: "bkua_<h40>",
  cerebras_key: "csk-<l48>",
  circleci_token: "CCIPAT_<a22>_<h40>",
  clickhouse_key: "4b1d<a38>",
  clojars_token: "CLOJARS_<h60>",
  cloudflare_origin_key: "v1.0-<h24>-<h146>",
  cloudflare_token: "cfut_<a48>",
  contentful_token: "CFPAT-<w43>",
  crates_token: "cio<a32>",
  databricks_token: "dapi<h32>",
  defined_key: "dnkey-<u26>-<u52>",
  deno_token: "ddp_<a36>",
  digitalocean_token: "dop_v1_<h64>",
  discord_token: "MTA<a23>.<w6>.<w38>",
  discord_webhook: "https://discord.com/api/webhooks/<d18>/|<w68>",
  docker_swarm_token: "SWMTKN-1-<l50>-<l25>",
  docker_token: "dckr_pat_<w27>",
  doppler_token: "dp.st.prd.<a43>",
  dropbox_token: "sl.B<w136>",
  duffel_token: "duffel_live_<w43>",
  dynatrace_token: "dt0c01.<u24>.<u64>",
  easypost_key: "EZAK<a54>",
  elevenlabs_key: "sk_<h48>",
  facebook_token: "EAAG<a150>",
  figma_token: "figd_<w40>",
  firebase_server_key: "AAAA<w7>:APA91b<w134>",
  firecrawl_key: "fc-<h32>",
  flutterwave_key: "FLWSECK-<h32>-X",
  fly_token: "fo1_<w43>",
  frameio_token: "fio-u-<w64>",
  github_pat: "github_pat_<a22>_<a59>",
  github_token: "ghp_<a36>",
  gitlab_token: "glpat-<w20>",
  google_access_token: "ya29.<w160>",
  google_api_key: "AIza<w35>",
  google_client_secret: "GOCSPX-<w28>",
  google_refresh_token: "1//0<w100>",
  grafana_token: "glsa_<a32>_<h8>",
  groq_key: "gsk_<a52>",
  harness_token: "pat.<w22>.<h24>.<a20>",
  heroku_key: "HRKU-AA<w58>",
  honeycomb_key: "hcaik_<l58>",
  hubspot_token: "pat-na1-<h8>-<h4>-<h4>-<h4>-<h12>",
  huggingface_token: "hf_<a34>",
  infracost_key: "ico-<a32>",
  intra_secret: "s-s4t2ud-<h64>",
  jwt: "eyJ<w33>.eyJ<w80>.<w43>",
  jwt_encoded: "ZXlKaGJHY2lPaU<a120>",
  langsmith_key: "lsv2_pt_<h32>_<h10>",
  linear_key: "lin_api_<a40>",
  mailchimp_key: "<h32>-us14",
  mailgun_key: "key-<h32>",
  mapbox_token: "sk.eyJ<w60>.<w22>",
  maxmind_key: "<a6>_<a29>_mmk",
  neon_key: "napi_<l64>",
  netlify_token: "nfp_<a36>",
  new_relic_key: "NRAK-<u27>",
  new_relic_license: "<h36>NRAL",
  notion_token: "ntn_<d11><a35>",
  npm_token: "npm_<a36>",
  nuget_key: "oy2<l43>",
  nvidia_key: "nvapi-<w64>",
  octopus_key: "API-<u26>",
  onepassword_key: "A3-<u6>-<u6>-<u5>-<u5>-<u5>-<u5>",
  onepassword_token: "ops_eyJ<a250>",
  openai_key: "sk-proj-<w74>T3BlbkFJ<w74>",
  openrouter_key: "sk-or-v1-<h64>",
  openshift_token: "sha256~<w43>",
  paddle_key: "pdl_live_apikey_<l26>_<a22>_<a3>",
  paypal_token: "access_token$production$<l16>$<h32>",
  perplexity_key: "pplx-<a48>",
  pinecone_key: "pcsk_<a6>_<a63>",
  plaid_token: "access-production-<h8>-<h4>-<h4>-<h4>-<h12>",
  planetscale_token: "pscale_tkn_<w43>",
  posthog_key: "phx_<a47>",
  postman_key: "PMAK-<h24>-<h34>",
  prefect_key: "pnu_<a36>",
  private_key: "LS0tLS1CRUdJTiBSU0EgUFJJVkFURSBLRVkt<b400>",
  pulumi_token: "pul-<h40>",
  pypi_token: "pypi-AgEIcHlwaS5vcmc<w150>",
  readme_key: "rdme_<l70>",
  render_key: "rnd_<a28>",
  replicate_token: "r8_<a37>",
  resend_key: "re_<a8>_<a24>",
  rubygems_key: "rubygems_<h48>",
  scalingo_token: "tk-us-<w48>",
  sendgrid_key: "SG.<w22>.<w43>",
  sentry_token: "sntryu_<h64>",
  settlemint_token: "sm_pat_<a16>",
  shippo_token: "shippo_live_<h40>",
  shopify_token: "shpat_<h32>",
  slack_token: "xoxb-<d12>-<d13>-<a24>",
  slack_webhook: "https://hooks.slack.com/services/T<u8>/B<u10>/|<a24>",
  sonar_token: "squ_<h40>",
  sourcegraph_token: "sgp_<h16>_<h40>",
  square_access_token: "EAAA<w60>",
  square_token: "sq0csp-<w43>",
  stripe_key: "sk_live_<a24>",
  supabase_key: "sbp_<h40>",
  tailscale_key: "tskey-auth-<a12>-<a32>",
  tavily_key: "tvly-<a32>",
  teams_webhook: "https://example.webhook.office.com/webhookb2/team/IncomingWebhook/|<h32>",
  telegram_token: "<d10>:AA<w33>",
  terraform_token: "<a14>.atlasv1.<a67>",
  twilio_key: "SK<h32>",
  twitter_token: "AAAAAAAAAAAAAAAAAAAAA<a30>%3D<a55>",
  typeform_token: "tfp_<a44>_<a14>",
  vault_token: "hvs.<w90>",
  vercel_token: "vcp_<a56>",
  webhook_secret: "whsec_<a32>",
  xai_key: "xai-<a80>",
  yandex_key: "AQVN<w36>",
  yandex_token: "t1.<w60>.<w86>",
};

/** Returns `pick(items)`, which makes the same choices for the same seed. */
export function seededPicker(seed) {
  let state = seed;
  return (items) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return items[Math.floor((state / 2 ** 32) * items.length)];
  };
}

/** Returns `fill(format)`, which gives the same characters for the same seed. */
export function secretMaker(seed = 1) {
  const pick = seededPicker(seed);
  return (format) =>
    format.replace(/<([a-z])(\d+)>/g, (_, alphabet, length) =>
      Array.from({ length: Number(length) }, () => pick(ALPHABETS[alphabet])).join(""),
    );
}

/** One `{ kind, secret, text }` of each kind that is known by shape. `text` holds the secret. */
export function shapedSecrets(seed = 1) {
  const fill = secretMaker(seed);
  return Object.entries(FORMATS).map(([kind, format]) => {
    const parts = fill(format).split("|");
    return { kind, secret: parts.at(-1), text: parts.join("") };
  });
}

/** A PEM block and the lines of its body. */
export function privateKey(seed = 1, label = "RSA PRIVATE KEY") {
  const fill = secretMaker(seed);
  const lines = [...Array.from({ length: 6 }, () => fill("<b64>")), fill("Q<b9>==")];
  return { lines, text: [`-----BEGIN ${label}-----`, ...lines, `-----END ${label}-----`].join("\n") };
}

/** Places where any password is a secret, however weak. `§` stands for it. */
export const PASSWORD_PLACES = [
  "MAIL_PASSWORD=§",
  "export DB_PASS='§'",
  'PGPASSWORD="§" psql -h db',
  "docker run -e MYSQL_ROOT_PASSWORD=§ mysql",
  "environment:\n  - POSTGRES_PASSWORD=§\n",
  "ENV ADMIN_PASSWORD §",
  'echo "${DB_PASSWORD:-§}"',
  '$env:SMTP_PASSWORD = "§"',
  '{"user": "app", "password": "§"}',
  String.raw`{"body":"{\"password\":\"§\"}"}`,
  String.raw`"{\"body\":\"{\\\"password\\\":\\\"§\\\"}\"}"`,
  '[{"name": "DB_PASSWORD", "value": "§"}]',
  "env:\n  - name: DB_PASSWORD\n    value: §\n",
  "database:\r\n  password: §\r\n",
  "    12→  password: §\n",
  "config/db.yml:4:  password: §",
  '[db]\npassword = "§"',
  "[client]\npassword = §\n",
  "spring.datasource.password=§",
  "<password>§</password>",
  '<add key="ClearTextPassword" value="§" />',
  '<property name="password"><value>§</value></property>',
  'const dbPassword: string = "§";',
  "connect(host='db', password='§')",
  "['password' => '§']",
  'password := "§"',
  'config["password"] = "§"',
  'source.setPassword("§");',
  'os.Setenv("DB_PASSWORD", "§")',
  "define('DB_PASSWORD', '§');",
  'process.env.DB_PASSWORD || "§"',
  'requests.get(url, auth=("me", "§"))',
  "machine example.com login me password §",
  "machine example.com\n  login me\n  password §\n",
  "db.example.com:5432:app:me:§",
  "requirepass §",
  "deploy --password=§ --verbose",
  "deploy --db-password § --verbose",
  "deploy --password \\\n  '§'",
  'run(["deploy", "--password", "§"])',
  "java -Ddb.password=§ -jar app.jar",
  "keytool -list -storepass §",
  "openssl rsa -passin pass:§ -in a.pem",
  "mysql -u root -p§ app",
  "/usr/bin/mysqldump -uroot -p'§' app > dump.sql",
  'ssh db "mysql -uroot -p§ -e status"',
  'run(["mysql", "-u", "root", "-p§"])',
  "curl -sSu me:§ https://example.com",
  "curl https://example.com --user 'me:§'",
  "curl -d 'user=me&password=§&next=1' https://example.com",
  "sshpass -p § ssh -p 2222 host",
  "redis-cli -h cache -a § ping",
  "docker login -u me -p § registry.example.com",
  "az login --service-principal -u app -p § --tenant t",
  "sqlcmd -S db -U sa -P '§'",
  "ldapsearch -D cn=me -w § -b dc=example",
  "smbclient //host/share -U me%§",
  "htpasswd -bc .htpasswd me §",
  "rabbitmqctl add_user me §",
  "sqlplus me/§@db",
  "7z a -p§ out.7z src",
  'gh secret set DEPLOY --body "§"',
  "echo § | docker login -u me --password-stdin",
  "printf '%s' '§' | gh secret set DEPLOY",
  "docker login -u me --password-stdin <<< '§'",
  "echo '§' | sudo -S apt-get update",
  "echo 'me:§' | chpasswd",
  "kubectl create secret generic db --from-literal=password=§",
  "ALTER USER me WITH PASSWORD '§';",
  `mysql -e "CREATE USER 'me'@'%' IDENTIFIED BY '§'"`,
  "postgres://app:§@db.example.com/app",
  "redis://:§@cache:6379/0",
  "app:§@tcp(db:3306)/app",
  "jdbc:mysql://db/app?user=me&password=§&ssl=true",
  "Server=db;User Id=sa;Password=§;Encrypt=true",
  String.raw`USER=me\nPASSWORD=§\nPORT=1`,
  "\x1b[1mPASSWORD\x1b[0m=\x1b[32m§\x1b[0m",
];

/** Places where a random value with no known prefix is a secret. */
export const TOKEN_PLACES = [
  "TOKEN=§ git push",
  "STRIPE_KEY=§",
  "SECRET_KEY_BASE=§",
  "API_KEY_STAGING=§",
  "GITHUB_TOKEN_CI=§",
  '"api_key": "§"',
  "apiKey: '§',",
  "client_secret: §",
  "aws_secret_access_key = §",
  "aws configure set aws_secret_access_key §",
  "npm config set //registry.example.com/:_authToken §",
  "//registry.example.com/:_authToken=§",
  '{"auths": {"registry.example.com": {"auth": "§"}}}',
  "user:\n  client-key-data: §\n",
  "token: >-\n  §\n",
  "deploy --api-key §",
  "deploy --token=§",
  "vault login §",
  'curl -H "Authorization: Bearer §" https://example.com',
  "> authorization: Basic §\r\n",
  "curl -H 'Authorization: token §'",
  "curl -H 'X-Api-Key: §'",
  "curl -H 'PRIVATE-TOKEN:§'",
  "curl -u §: https://example.com",
  'headers.set("Authorization", "Bearer §")',
  "Cookie: theme=dark; session=§; lang=en",
  "Set-Cookie: id=§; Path=/; HttpOnly",
  "curl -b 'sid=§' https://example.com",
  "https://example.com/v1?page=2&access_token=§#top",
  "https://example.com/v1?key=§",
  "https://example.com/blob?sv=2024&sig=§&sp=r",
  "https://example.com/a?X-Amz-Signature=§",
  "git clone https://§@example.com/app.git",
  "AccountName=app;AccountKey=§;EndpointSuffix=example.com",
  "my API key is §",
];

/** Every kind by shape, a private key, and a secret in every position, each as `{ kind, secret, text }`. */
export function plantedSecrets(seed = 1) {
  const fill = secretMaker(seed + 1);
  const plant = (kind, format) => (place) => {
    const secret = fill(format);
    return { kind, secret, text: place.replace("§", secret) };
  };
  const key = privateKey(seed + 2);
  return [
    ...shapedSecrets(seed),
    { kind: "private_key", secret: key.lines[2], text: key.text },
    ...PASSWORD_PLACES.map(plant("password", "<a14><d2>")),
    ...TOKEN_PLACES.map(plant("token", "<a30><d2>")),
  ];
}
