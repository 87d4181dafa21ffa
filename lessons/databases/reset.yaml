title: A reset to get past a migration error wiped the database
error: All rows are gone.
root_cause: These commands drop every table before they migrate.
fix: Repair the migration, or reset a throwaway database.
wrong:
  - npx prisma migrate reset --force
right:
  - npx prisma migrate dev
irreversible: true
tags:
  - databases
