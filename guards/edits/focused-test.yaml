tool:
  - Edit
  - Write
pattern: '^[ \t]*(it|test|describe)\.only\('
message: .only makes the runner skip all other tests, and CI still passes. Choose the test on the command line with -t or --grep.
action: warn
should_match:
  - path: e2e/login.spec.ts
    content: '  test.only("logs in", async () => {'
  - path: test/api.js
    content: describe.only("api", () => {
should_not_match:
  - path: docs/tests.md
    content: Never commit it.only(...)
  - path: shop/views.py
    content: Order.objects.only("id")
