tool: Bash
pattern: '^prisma\s+(migrate\s+reset|db\s+push\b.*--(force-reset|accept-data-loss))\b|\b(rails|rake)\s+db:(drop|reset)\b|\bartisan\s+migrate:fresh\b|\bmanage\.py\s+flush\b|^supabase\s+db\s+reset\b'
unless: 'ENV=test\b'
message: A database reset drops all data in the configured database. Check which one that is, and ask the user first.
action: pause
should_match:
  - bin/rails db:reset
  - php artisan migrate:fresh --seed
  - python manage.py flush --noinput
should_not_match:
  - RAILS_ENV=test bin/rails db:reset
  - python manage.py migrate
