(class_definition name: (identifier) @name) @definition.class
(class_definition (mixin_application_class . (identifier) @name)) @definition.class
(mixin_declaration (identifier) @name) @definition.trait
(enum_declaration name: (identifier) @name) @definition.enum
(extension_type_declaration name: (identifier) @name) @definition.class
(type_alias) @name @definition.type

; A body stands beside its signature, in which `naming.py` finds the name.
(function_body) @name @definition.function
(declaration
  [
    (function_signature) (getter_signature) (setter_signature) (operator_signature) (constructor_signature)
    (constant_constructor_signature) (factory_constructor_signature) (redirecting_factory_constructor_signature)
  ] @name) @definition.function

(declaration (_ [(initialized_identifier) (static_final_declaration)] @name @definition.variable))
(program (_ [(initialized_identifier) (static_final_declaration)] @name @definition.variable))
(enum_constant name: (identifier) @name) @definition.variable
