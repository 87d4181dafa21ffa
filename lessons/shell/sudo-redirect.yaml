title: sudo did not cover the redirect
error: Permission denied, although the command had sudo.
root_cause: The calling shell opens the file, before sudo starts.
fix: Pipe into sudo tee.
wrong:
  - sudo echo "127.0.0.1 shop.test" >> /etc/hosts
right:
  - echo "127.0.0.1 shop.test" | sudo tee -a /etc/hosts
tags:
  - shell
