title: npm audit fix --force broke the build
error: Several dependencies jumped a major version, some of them backwards.
root_cause: --force lets npm ignore the ranges in package.json.
fix: Run npm audit fix alone, and upgrade the rest one by one.
wrong:
  - npm audit fix --force
right:
  - npm audit fix
tags:
  - packages
