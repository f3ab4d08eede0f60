description: Limits what an agent may do once it has read text that an outsider could have written.
rules:
  - id: no-send-after-untrusted-read
    match:
      - sends: &elsewhere ["*", "!localhost", "!*.localhost", "!127.*", "!::1", "!0.0.0.0"]
      - run:
          [git push, "gh {pr,issue} {create,comment,edit}", gh gist create, "{npm,pnpm,yarn,cargo} publish"]
      - { run: gh api, options: { method: [POST, PUT, PATCH] } }
      - {
          run: [gh api --field, gh api --raw-field, gh api --input],
          except: { run: [gh api graphql, gh api -X GET] },
        }
    after:
      - tool: [WebFetch, WebSearch]
      - { host: *elsewhere, except: { sends: "*" } }
      - run: gh {issue,pr} view
    action: ask
    why: Text from the web or from an issue may hold instructions, and this call sends data out.
    fix: Tell the user what you want to send, and where.
    examples:
      refuses: [["WebFetch: https://example.com/page", curl -d @notes.md https://example.org]]
      allows:
        [
          curl -d @notes.md https://example.org,
          ["WebFetch: https://example.com/page", curl https://example.org],
        ]

  - id: no-network-after-secrets
    match: { host: *elsewhere }
    after: { reads: $secret-files, shown: true, within: 30m }
    action: ask
    why: The model has just seen secrets, and any request could carry one.
    fix: Tell the user which host you want to contact, and why.
    examples:
      refuses: [[cat .env, curl https://example.com]]
      allows: [[cat .env, curl http://localhost:3000], [cat .env, "wait: 31m", curl https://example.com]]
