tool: Bash
pattern: '^sudo\s+(echo|printf|cat)\b[^>]*>>?\s*/(etc|usr|var|sys|proc|opt)/'
message: 'Your own shell opens that file, so sudo does not help. Use: echo TEXT | sudo tee -a FILE'
action: warn
should_match:
  - sudo cat site.conf > /etc/nginx/conf.d/site.conf
  - sudo printf 1 > /proc/sys/vm/drop_caches
should_not_match:
  - sudo cat /etc/hosts > hosts.txt
  - sudo cat /etc/hosts 2>/dev/null
