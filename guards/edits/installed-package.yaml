tool:
  - Edit
  - Write
pattern: '\A(\S*/)?(node_modules|site-packages)/'
scan: false
message: The next install undoes this edit, and nobody else gets it. Use a patch tool such as patch-package, or work around it in the project.
action: warn
should_match:
  - path: .venv/lib/python3.12/site-packages/httpx/_api.py
    content: timeout = 30
  - path: web/node_modules/zod/lib/index.js
    content: // fixed
should_not_match:
  - path: .gitignore
    content: node_modules/
  - path: src/modules/cart.ts
    content: export {};
