; `naming.py` says what kind of block it is.
(config_file (body (block . (identifier) @name) @definition.resource))
(config_file
  (body
    (block . (identifier) @_keyword (#eq? @_keyword "locals")
      (body (attribute . (identifier) @name) @definition.variable))))
