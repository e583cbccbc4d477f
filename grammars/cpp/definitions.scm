(class_specifier name: (_) @name body: (_)) @definition.class
(alias_declaration name: (_) @name) @definition.type
; A pure virtual method has no other place.
(field_declaration
  "virtual"
  declarator: (_) @name
  default_value: (number_literal)) @definition.method
