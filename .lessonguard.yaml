# This repository is guarded by the starter set that it ships.
version: 1
routine:
  - make test
  - make bench
