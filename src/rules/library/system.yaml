description: The machine that the agent runs on.
rules:
  - id: no-sudo
    match: { run: [sudo, doas, su] }
    action: ask
    why: A mistake that is made as root is not limited to the project.
    fix: Do it without root, or give the user the command to run.
    examples:
      refuses: [sudo make install]
      allows: [echo "run sudo make install"]

  - id: no-overwrite-disks
    match:
      - run: [mkfs, mkfs.*, wipefs, diskutil erase*]
      - { run: [dd, shred, tee, cat, cp], writes: "/dev/{sd,nvme,disk,rdisk,mmcblk,vd,xvd}*" }
    why: This erases a whole disk.
    fix: Give the user the command to run.
    examples:
      refuses: [sudo dd if=image.iso of=/dev/sda, mkfs.ext4 /dev/sdb1]
      allows: [dd if=/dev/zero of=blank.img bs=1M count=1]

  - id: no-kill-by-name
    match: { run: [pkill, killall] }
    action: warn
    why: A name can match the user's own processes, and the agent's.
    fix: Kill the process that you started, by its id.
    examples:
      refuses: [pkill -f node]
      allows: [kill 4242, pgrep node]

  - id: no-edit-startup-files
    match:
      - writes:
          - ~/.{bashrc,bash_profile,profile,zshrc,zshenv,zprofile}
          - ~/.config/{fish/config.fish,autostart/**,systemd/user/**}
          - ~/.ssh/{authorized_keys,config}
          - ~/Library/LaunchAgents/**
      - { run: crontab, readOnly: false }
    action: ask
    why: What is written here goes on running long after this session.
    fix: Give the user the lines to add.
    examples:
      refuses: ["echo 'export A=1' >> ~/.zshrc", crontab jobs.txt]
      allows: [cat ~/.zshrc, crontab -l]

  - id: no-world-writable
    match: { run: chmod, args: ["{,0}{777,666}", "{a,o,go,ugo}[+=]*w*"] }
    why: Any user of the machine could then change these files.
    fix: Give only the permission that is needed, such as `chmod u+x`.
    examples:
      refuses: [chmod -R 777 storage]
      allows: [chmod +x build.sh, chmod 600 .env]
