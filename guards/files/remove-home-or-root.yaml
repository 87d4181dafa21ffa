tool: Bash
pattern: '^rm\s+(\S+\s+)*?(/|~/?|\$\{?HOME\}?/?|\.\./?)\*?(\s|$)'
message: rm of the root, the home directory or the parent directory has no undo. Name the exact folders.
action: pause
should_match:
  - sudo rm -rf /*
  - rm -rf build/ ~/
  - rm -rf "$HOME"
should_not_match:
  - rm -rf ~/.cache/shop
  - rm -r ../shop-review
