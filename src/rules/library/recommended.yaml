description: What is rarely meant and hard to undo. Quiet enough to leave on.
use:
  - no-force-push
  - no-discard-all-changes
  - no-wipe-folders
  - no-show-secret-files
  - no-pipe-to-shell
  - no-skip-git-hooks
  - no-destroy-infrastructure
  - no-apply-planned-destroy
  - no-drop-database
  - no-overwrite-columns
  - no-delete-docker-volumes
  - no-wipe-remote-folders
  - no-delete-backups
  - no-delete-stored-secrets
  - no-overwrite-disks
  - no-destroy-volumes
  - no-delete-machines
  - no-recursive-permissions
  - no-erase-system-data
rules: []
