tool: Bash
pattern: '^chmod\s+(-\S+\s+)*(0?777|0?666|(a|o|ugo)\+r?wx?)\s'
message: This lets every user on the machine change these files. Fix the owner, or grant only what is missing, such as chmod u+x.
action: warn
should_match:
  - sudo chmod 666 /var/run/docker.sock
  - chmod a+rwx data
should_not_match:
  - chmod 755 run.sh
  - chmod +x run.sh
