#!@BASH@
# hindcast's hook. `hindcast connect --write` writes this file.
# It hands the payload to the resident process or, failing that, to `hindcast hook`. Runs on bash 3.2.
# The agent's environment may have passed shell options on.
set +euvx +o posix +o pipefail
LC_ALL=C
node=@NODE@
program=@PROGRAM@
home=${0%/*}/..
delivery=$$-$RANDOM$RANDOM
trap '' PIPE

# `read -N` succeeds only when it has filled up, so then more is to come.
has_more=
if ((BASH_VERSINFO[0] >= 5)); then
  IFS= read -r -N 524288 payload && has_more=1
elif IFS= read -r -d '' -n 2048 payload; then
  # Older versions read a byte at a time.
  payload=$payload$(head -c 67108865)
  ((${#payload} > 524288)) && has_more=1
fi

ask_resident() {
  read -r port our_token its_token _ <"$home/resident/address" &&
    exec 3<>"/dev/tcp/127.0.0.1/$port" &&
    printf '%s\n' "$our_token" >&3 &&
    read -r -t 1 proof <&3 &&
    [[ $proof && $proof == "$its_token" ]] &&
    printf '%s\0' "$(($# + 6))" "$PWD" "$HOME" --dir "$home" --delivery "$delivery" "$@" "${#payload}" >&3 &&
    printf %s "$payload" >&3 &&
    read -r -t 5 status <&3 &&
    IFS= read -r -d '' -t 1 reply <&3 &&
    IFS= read -r -d '' -t 1 complaint <&3
}

start=
if [[ ! $has_more && $HINDCAST_RESIDENT != off && ! -e $home/no-resident ]]; then
  if ask_resident "$@" 2>/dev/null; then
    printf %s "$reply"
    printf %s "$complaint" >&2
    exit "$status"
  fi
  exec 3>&-
  start=--start-resident
fi

send_payload() {
  printf %s "$payload"
  [[ ! $has_more ]] || cat
}

[[ -x $node ]] || node=$(type -P node)
[[ -f $program ]] || program=$(type -P hindcast)
if [[ $node && $program ]]; then
  # Node takes three times as long to start with extra certificates, and hindcast has no use for them.
  unset NODE_EXTRA_CA_CERTS NODE_OPTIONS
  reply=$(send_payload 2>/dev/null |
    HINDCAST_EXIT_BASE=40 "$node" "$program" hook --dir "$home" --delivery "$delivery" $start "$@")
  # Only an answer has such a code. A crash, or the usage error of another program by this name, is none.
  status=$(($? - 40))
  if ((status == 0 || status == 2)); then
    printf '%s' "${reply:+$reply$'\n'}"
    exit "$status"
  fi
else
  send_payload >/dev/null
fi

echo 'hindcast could not run, so this call was not checked. Install it again, or remove this hook with `hindcast disconnect`.' >&2
case " $* " in
@NO_OPINIONS@
esac
exit 0
