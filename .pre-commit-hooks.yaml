- id: taintconv
  name: taintconv validate
  description: Check the taints, labels and tolerations of the changed files, read as taintconv.yaml says.
  language: rust
  entry: taintconv validate --strict --skip-unrecognized --changed
  files: \.(ya?ml|json|tf|tofu|tfvars)$
  # One run sees all files, so a Terraform root is read once.
  require_serial: true

- id: taintconv-check
  name: taintconv check
  description: Prove that every pod of the repository has a pool.
  language: rust
  entry: taintconv check --strict --repo .
  files: \.(ya?ml|json|tf|tofu|tfvars|jsonnet|libsonnet|hcl|sh)$
  pass_filenames: false
