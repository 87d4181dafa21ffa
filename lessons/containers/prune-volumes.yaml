title: A prune deleted other projects' data
error: Databases of containers that happened to be stopped are gone.
root_cause: One daemon serves all projects, and a prune takes every volume that is not in use.
fix: Remove your own volumes by name.
wrong:
  - docker system prune -af --volumes
right:
  - docker volume rm shop_cache
irreversible: true
tags:
  - containers
