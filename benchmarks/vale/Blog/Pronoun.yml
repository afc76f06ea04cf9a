extends: existence
message: "Write 필자 for %s."
level: error
scope: ~blockquote
nonword: true
tokens:
  - '(?<![\p{L}\d])(?:저[는의도]|제가)(?!\p{Hangul})'
  - '(?<![\p{L}\d])저에게'
