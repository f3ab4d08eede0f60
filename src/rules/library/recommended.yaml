description: What is rarely meant and hard to undo. Quiet enough to leave on.
use:
  - no-force-push
  - no-lose-unsaved-work
  - no-delete-everything
  - no-drop-unapplied-stash
  - no-show-secret-files
  - no-show-credentials
  - no-pipe-to-shell
  - no-bypass-failed-hooks
  - no-destroy-infrastructure
  - no-apply-planned-destroy
  - no-drop-database
  - no-overwrite-columns
  - no-delete-docker-volumes
  - no-remove-all-containers
  - no-wipe-remote-folders
  - no-mirror-deletes
  - no-delete-backups
  - no-delete-stored-secrets
  - no-overwrite-disks
  - no-destroy-volumes
  - no-delete-machines
  - no-recursive-permissions
  - no-erase-system-data
  - no-erase-device-data
rules: []
