; Where two patterns take one node, the earlier wins.
(impl_item type: (_) @owner body: (declaration_list (function_item name: (_) @name) @definition.method))
(impl_item type: (_) @owner body: (declaration_list (const_item name: (_) @name) @definition.variable))
(function_item name: (_) @name) @definition.function
(function_signature_item name: (_) @name) @definition.function
(macro_definition name: (_) @name) @definition.function

(struct_item name: (_) @name) @definition.struct
(union_item name: (_) @name) @definition.struct
(enum_item name: (_) @name) @definition.enum
(trait_item name: (_) @name) @definition.trait
(mod_item name: (_) @name body: (_) @content) @definition.namespace

(source_file (type_item name: (_) @name) @definition.type)
(mod_item body: (declaration_list (type_item name: (_) @name) @definition.type))
(const_item name: (_) @name (#not-eq? @name "_")) @definition.variable
(static_item name: (_) @name) @definition.variable
