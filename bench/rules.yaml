use: [recommended, tests-before-push, read-before-overwrite, no-send-after-untrusted-read]

rules:
  - id: one-pull-request
    match: { run: gh pr create }
    limit: { calls: 1 }
