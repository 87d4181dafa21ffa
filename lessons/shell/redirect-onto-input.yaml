title: A redirect emptied the file that was being read
error: The file is empty.
root_cause: The shell truncates the target of > before the command starts.
fix: Write to a second file and move it over the first.
wrong:
  - jq '.version = "2.0.0"' package.json > package.json
right:
  - jq '.version = "2.0.0"' package.json > package.tmp && mv package.tmp package.json
irreversible: true
tags:
  - shell
