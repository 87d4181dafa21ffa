title: A generated file was edited by hand
error: The next build overwrote the change.
root_cause: The file is made from another one.
fix: Change its source, and run the generator.
tool:
  - Edit
  - Write
wrong:
  - path: api/shop.pb.go
    content: Total int64
right:
  - path: api/shop.proto
    content: int64 total = 2;
tags:
  - edits
