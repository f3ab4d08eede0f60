# Where commands and tools take the text of a commit, tag, pull request, issue or comment. messages.ts reads this.
# The text is the `title`, then each `body` or `file`, then the `trailers`, with a blank line between them.
# An option under `fields` gives `title=…`, `body=…` or `body=@FILE`.
# The file `-` is the command's input, which the program table passes on as the option `stdin`.

commands:
  - runs: [git commit, git tag, git merge, git notes]
    body: [message, m]
    file: [file, F]
    trailers: [trailer]
  - runs: [jj commit, jj describe, jj new, hg commit, hg tag, svn commit]
    body: [message, m]
  - runs:
      [
        gh pr create,
        gh pr edit,
        gh pr comment,
        gh pr review,
        gh pr merge,
        gh issue create,
        gh issue edit,
        gh issue comment,
      ]
    title: [title, subject]
    body: [body]
    file: [body-file]
  - runs: [gh pr close, gh pr reopen, gh issue close, gh issue reopen]
    body: [comment, c]
  - runs: [gh release create, gh release edit]
    title: [title]
    body: [notes, n]
    file: [notes-file, body-file]
  - runs: [gh api, glab api]
    fields: [field, raw-field]
  - runs: [glab mr, glab issue]
    title: [title, t]
    body: [description, d, message, m]

# MCP tools, such as GitHub's `create_pull_request` and `add_issue_comment`.
tools:
  names: "^mcp__.*__(?!(get|list|search|read)).*(commit|pull_request|merge_request|issue|comment|push_files|update_file)"
  title: [title, commit_title]
  body: [body, description, message, commit_message, comment]
