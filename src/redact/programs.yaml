# Where programs take a secret, other than after a secret-like long flag.
#   when: a word that must be among the arguments
#   flags: take it as the next word, or joined on; joined: only joined on
#   logins: take user:password (or user%password); cookies: take a list of cookies
#   settings: take name=value
#   after: words that are followed by it, with * for any word between
#   last: it is the last operand, once there are this many
#   piped: with this word, it comes on standard input ("" for always); pipedLogin: as user:password
#   level: how much the value must look like a secret (see shell/secret-names.ts); by default, not at all
#   leading: its own arguments end at the first operand; slash: it takes user/password
- programs: mysql mysqldump mysqladmin mysqlimport mysqlcheck mysqlshow mysqlpump mysqlsh mysqlbinlog mariadb mariadb-dump mariadb-admin
  joined: [-p]
  after: [password]
# After a space this is a database's name, unless someone meant it as the password.
- { programs: mysql mysqldump mariadb, flags: [-p], level: mention }
- { programs: kubectl oc, when: secret, settings: [--from-literal], level: mention }
- { programs: 7z 7za 7zz rar unrar, joined: [-p, -hp] }
- { programs: curl, logins: [-u, -U, --user, --proxy-user, -E], cookies: [-b] }
- { programs: http https xh, logins: [-a, --auth] }
- { programs: smbclient smbget rpcclient lftp, logins: [-U, -u, --user] }
- { programs: skopeo etcdctl, logins: [--user, --creds, --src-creds, --dest-creds] }
- { programs: sshpass, flags: [-p], leading: true }
- { programs: redis-cli valkey-cli redis-benchmark keydb-cli, flags: [-a], after: [AUTH, auth] }
- {
    programs: docker podman buildah nerdctl helm oras crane skopeo az oc cf argocd fly,
    when: login,
    flags: [-p],
  }
- {
    programs: mongo mongosh mongodump mongorestore mongoexport mongoimport cqlsh cypher-shell rabbitmqadmin,
    flags: [-p],
  }
- { programs: sqlcmd bcp osql isql zip unzip mosquitto_pub mosquitto_sub ipmitool, flags: [-P] }
- { programs: ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami ldappasswd, flags: [-w] }
- { programs: plink pscp psftp putty, flags: [-pw] }
- { programs: ssh-keygen, flags: [-N, -P] }
- { programs: openssl, flags: [-k, -K, -hmac] }
- { programs: useradd usermod, flags: [-p] }
- { programs: snmpwalk snmpget, flags: [-c, -A, -X] }
- { programs: twine, flags: [-p] }
- { programs: security, when: add-generic-password, flags: [-w] }
- { programs: security, when: add-internet-password, flags: [-w] }
- { programs: security, when: unlock-keychain, flags: [-p] }
- { programs: security, when: create-keychain, flags: [-p] }
- { programs: security, when: import, flags: [-P] }
- { programs: gh, when: secret, flags: [-b, --body], piped: set }
- { programs: gh, when: login, piped: --with-token }
- { programs: az, when: secret, flags: [--value] }
- { programs: aws, when: SecureString, flags: [--value] }
- { programs: dotnet nuget, when: push, flags: [-k] }
- { programs: htpasswd, when: -b, last: 2 }
- { programs: rabbitmqctl, after: [add_user *, change_password *, authenticate_user *] }
- { programs: vault bao, after: [login, unseal], level: token }
- { programs: ngrok, after: [add-authtoken, authtoken], level: token }
- { programs: cargo, after: [login], level: token }
- { programs: mc, when: alias, last: 6 }
- { programs: wpa_passphrase, last: 2 }
- { programs: nmcli, after: [password, wifi-sec.psk] }
- { programs: sqlplus rman expdp impdp, slash: true }
- { programs: docker podman buildah nerdctl helm oras crane skopeo, piped: --password-stdin }
- { programs: wrangler, when: secret, piped: put }
- { programs: gcloud, when: secrets, piped: --data-file=- }
- { programs: sudo, piped: -S }
- { programs: passwd, piped: --stdin }
- { programs: gpg, piped: --passphrase-fd }
- { programs: chpasswd, piped: "", pipedLogin: true }
- { programs: base64, piped: "", pipedLogin: true, level: mention }
- { programs: vercel, when: env, piped: add }
- { programs: docker podman, when: secret, piped: create }
- { programs: codex, piped: --with-api-key }
- { programs: xfreerdp, joined: ["/p:"] }
- { programs: signtool, flags: [/p] }
- { programs: rclone, after: [pass, obscure] }
- { programs: grafana-cli, after: [reset-admin-password] }
- { programs: neo4j-admin, after: [set-initial-password] }
- { programs: poetry composer bundle, when: config, last: 3, level: mention }
- { programs: openssl, when: passwd, last: 2, level: mention }
- { programs: mkpasswd, last: 1, level: mention }
- { programs: vercel doctl codecov flyctl fly, flags: [-t], level: key }
- { programs: wandb, after: [login], level: key }
- { programs: snyk, after: [auth], level: key }
