title: A focused test switched the others off
error: CI passed while most tests did not run.
root_cause: .only was left in after debugging.
fix: Choose the test on the command line.
tool:
  - Edit
  - Write
wrong:
  - path: src/cart.test.ts
    content: it.only("adds", () => {
right:
  - path: src/cart.test.ts
    content: it("adds", () => {
tags:
  - edits
