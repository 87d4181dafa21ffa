title: crontab -r deleted every scheduled job
error: The user's whole crontab is gone.
root_cause: -r removes all entries, without asking and without a backup.
fix: Save crontab -l to a file, edit that, and install it.
wrong:
  - crontab -r
right:
  - crontab -l > jobs.txt
irreversible: true
tags:
  - files
