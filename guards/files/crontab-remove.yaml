tool: Bash
pattern: '^crontab\s+(-u\s+\S+\s+)?-r\b'
message: crontab -r deletes all scheduled jobs with no backup. Save crontab -l to a file, take out the one line, and install that file.
action: pause
should_match:
  - sudo crontab -u deploy -r
  - crontab -r && crontab jobs.txt
should_not_match:
  - crontab jobs.txt
  - crontab -l
