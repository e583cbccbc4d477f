; A lower-case element is HTML.
([(jsx_opening_element name: (_) @call) (jsx_self_closing_element name: (_) @call)]
  (#match? @call "^[^a-z]|\\."))
(jsx_expression [(identifier) (member_expression)] @reference)
