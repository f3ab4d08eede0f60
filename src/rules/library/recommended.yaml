description: What is rarely meant and hard to undo. Quiet enough to leave on.
use:
  - no-force-push
  - no-discard-all-changes
  - no-wipe-folders
  - no-show-secret-files
  - no-pipe-to-shell
  - no-skip-git-hooks
  - no-destroy-infrastructure
  - no-drop-database
  - no-overwrite-disks
rules: []
