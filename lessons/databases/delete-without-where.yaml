title: A statement without WHERE changed every row
error: All rows of the table were deleted.
root_cause: Nothing limited the statement.
fix: Add a WHERE clause, and try it in a SELECT first.
wrong:
  - psql shop -c "DELETE FROM orders;"
right:
  - psql shop -c "DELETE FROM orders WHERE id = 7;"
irreversible: true
tags:
  - databases
