tool:
  - Edit
  - Write
pattern: '\A\S*(\.pb\.go|_pb2(_grpc)?\.py|\.min\.(js|css)|\.(generated|gen)\.(ts|go|cs)|\.(g|freezed)\.dart)$'
scan: false
message: A generator writes this file, and its next run undoes your edit. Change the source, and run the generator.
action: warn
should_match:
  - path: static/app.min.js
    content: var a=1
  - path: shop_pb2.py
    content: TOTAL = 1
should_not_match:
  - path: static/app.js
    content: const a = 1;
  - path: Makefile
    content: api/shop.pb.go
