; A header is mostly these. They are no symbols, but a skeleton shows them.
(declaration declarator: (_) @name) @definition.prototype
(field_declaration declarator: (_) @name) @definition.prototype
