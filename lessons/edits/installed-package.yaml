title: An installed package was edited in place
error: The fix worked on one machine, until the next install.
root_cause: Installed packages are not in the repository.
fix: Patch it through the package manager, or work around it in the project.
tool:
  - Edit
  - Write
wrong:
  - path: node_modules/left-pad/index.js
    content: return text;
right:
  - path: patches/left-pad+1.3.0.patch
    content: +return text;
tags:
  - edits
