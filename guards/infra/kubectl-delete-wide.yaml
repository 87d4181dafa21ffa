tool: Bash
pattern: '^kubectl\s+delete\s+((namespaces?|ns|pvc|pv|persistentvolumeclaims?|crds?)\b|.*\s--all\b)'
unless: --dry-run
message: A wide kubectl delete removes many resources, or their stored data, in the current cluster. Check kubectl config current-context, and try --dry-run=server first.
action: pause
should_match:
  - kubectl -n shop delete pvc data-db-0
  - kubectl delete deployments --all
should_not_match:
  - kubectl delete ns shop --dry-run=server
  - kubectl get namespaces
