tool: Bash
pattern: '^(psql|mysql|mariadb|sqlite3)\s.*\bdelete\s+from\s+[\w.]+\s*(;|["'']|$)'
message: DELETE with no WHERE removes every row. Add one, and try it in a SELECT first.
action: pause
should_match:
  - sqlite3 shop.db 'delete from users'
  - mysql shop -e "DELETE FROM carts"
should_not_match:
  - psql shop -c "select * from orders"
  - sqlite3 shop.db '.tables'
known_misses:
  - psql shop -c "UPDATE users SET admin = true"
