tool: Bash
pattern: '^(psql|mysql|mariadb)\s.*\b(drop\s+(table|database|schema)|truncate)\s|^dropdb\s'
message: Dropping or truncating deletes data for good. Check which database you are connected to, and take a dump first.
action: pause
should_match:
  - mysql -e "truncate table users" shop
  - dropdb shop
should_not_match:
  - psql shop -c "select count(*) from orders"
  - psql shop -c "DROP INDEX orders_day"
