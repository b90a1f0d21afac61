# The hooks lint the whole project, since an edit can break a file that includes the edited one.
# They always run: pre-commit lists no deleted file, and a definition may have any extension.
- id: pexgen-lint
  name: pexgen lint
  description: Checks PDT definitions and XSDs, with a pexgen that pre-commit builds
  entry: pexgen lint
  language: rust
  always_run: true
  pass_filenames: false

- id: pexgen-lint-system
  name: pexgen lint
  description: Checks PDT definitions and XSDs, with the pexgen that is installed
  entry: pexgen lint
  language: system
  always_run: true
  pass_filenames: false
