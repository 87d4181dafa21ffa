tool:
  - Edit
  - Write
pattern: '-----BEGIN [A-Z ]*PRIVATE KEY-----(\\n|\s)+[A-Za-z0-9+/]{40}'
paths:
  - '!*test*'
  - '!fixtures'
case_sensitive: true
message: This writes a private key into the repository. Keep it outside, and read its path from the environment.
action: warn
should_match:
  - path: settings.py
    content: 'KEY = "-----BEGIN RSA PRIVATE KEY-----\nAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"'
  - path: ci.yml
    content: |-
      key: |
        -----BEGIN EC PRIVATE KEY-----
        AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
should_not_match:
  - path: deploy/key.pub
    content: |-
      -----BEGIN PUBLIC KEY-----
      AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
  - path: scan.py
    content: MARK = "-----BEGIN PRIVATE KEY-----"
