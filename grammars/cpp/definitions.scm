(class_specifier name: (_) @name body: (_)) @definition.class
(alias_declaration name: (_) @name) @definition.type
; A pure virtual method has no other place.
(field_declaration
  "virtual"
  declarator: (_) @name
  default_value: (number_literal)) @definition.method
; Nor has a signal of Qt's. The parser is shown its `void` as `long`, which tells it from any other prototype.
((field_declaration type: (sized_type_specifier) @_result declarator: (_) @name) @definition.method
  (#eq? @_result "void"))
