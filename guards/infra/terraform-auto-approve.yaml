tool: Bash
pattern: '^(terraform|tofu|terragrunt)\s+(apply|destroy)\b.*\s--?auto-approve\b'
message: Auto-approve applies a plan that nobody has read, and a plan can destroy data. Run plan -out=FILE, show it to the user, then apply FILE.
action: pause
should_match:
  - terraform -chdir=infra destroy -auto-approve
  - tofu apply -var-file=prod.tfvars --auto-approve
should_not_match:
  - terraform apply change.tfplan
  - terraform validate
