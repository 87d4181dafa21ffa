title: An unread plan replaced a database
error: Terraform destroyed a resource in order to change it.
root_cause: -auto-approve applies a plan that nobody has seen.
fix: Save the plan, read it, and apply that file.
wrong:
  - terraform apply -auto-approve
right:
  - terraform plan -out=change.tfplan
irreversible: true
tags:
  - infra
