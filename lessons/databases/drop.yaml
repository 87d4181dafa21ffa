title: A DROP or TRUNCATE deleted real data
error: The rows are gone, and the last backup was old.
root_cause: The connection pointed at a database that people use.
fix: Check which database it is, and take a dump first.
wrong:
  - psql shop -c "DROP TABLE orders"
right:
  - pg_dump shop > shop.sql
irreversible: true
tags:
  - databases
