extends: existence
message: "End the heading in a noun, not in %s."
level: error
scope: heading
nonword: true
tokens:
  - '\p{Hangul}+(?:다|요|까|는가|하자|하라|며|으로)[.!?]*\s*$'
