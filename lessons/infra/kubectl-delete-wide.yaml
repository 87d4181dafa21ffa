title: kubectl delete took a namespace and its volumes
error: Every workload in it is gone, and the data of its volume claims.
root_cause: Deletion cascades, and it acts on whichever cluster is the current context.
fix: Check the context, and delete single resources by name.
wrong:
  - kubectl delete namespace shop
right:
  - kubectl delete pod api-0
irreversible: true
tags:
  - infra
