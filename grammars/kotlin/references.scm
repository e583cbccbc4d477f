(call_expression . [(simple_identifier) (navigation_expression)] @call (call_suffix) @arguments)
(infix_expression . (_) @receiver . (simple_identifier) @call @arguments)
(additive_expression ["+" "-"] @call @arguments)
(multiplicative_expression ["*" "/" "%"] @call @arguments)
(constructor_invocation (user_type) @call (value_arguments) @arguments)
(annotation (user_type) @call)
(constructor_delegation_call ["this" "super"] @call (value_arguments) @arguments)
(enum_entry (value_arguments) @call @arguments)
(callable_reference) @reference
(navigation_expression (navigation_suffix "::")) @reference

[(source_file) (import_header)] @link

[(control_structure_body) (for_statement) (catch_block) (when_expression) (try_expression)] @scope.block
[(anonymous_function) (getter) (setter) (anonymous_initializer) (function_type)] @scope
(lambda_literal) @scope.unbound

(delegation_specifier) @base.type
(type_parameter (type_identifier) @type.parameter) @type
(function_declaration receiver: (_) @extension)
[(class_declaration) (object_declaration)] @accessors

[(function_value_parameters) (primary_constructor) (function_type_parameters)] @parameters
(lambda_literal ["{" "->"] @parameters)
(getter "get" @parameters)
(setter "set" @parameters)

(function_declaration [(user_type) (nullable_type) (not_nullable_type) (function_type) (parenthesized_type)] @returns)
(function_type (_) @returns .)
(type_alias (_) @returns .)
(function_declaration (function_body "=") @returned)
(lambda_literal "}" @returned)

(check_expression ["is" "!is"]) @guard
(statements (as_expression) @guard)
(type_test) @guard

(property_declaration (variable_declaration (simple_identifier) @variable) @type) @value
(property_declaration (multi_variable_declaration) @variable) @value
(for_statement (variable_declaration (simple_identifier) @variable) @type "in" . (_) @items)
(for_statement (multi_variable_declaration) @variable "in" . (_) @items)
(when_subject (variable_declaration (simple_identifier) @variable) @type) @value
; A lambda's parameters may be renamed as freely as variables. From the arrow on, they have their types as parameters.
(lambda_parameters (variable_declaration (simple_identifier) @variable))
(lambda_parameters (multi_variable_declaration (variable_declaration (simple_identifier) @variable)))
(catch_block (simple_identifier) @variable (user_type) @type)
(enum_entry (simple_identifier) @field) @value

; The members that the compiler writes.
(class_declaration "enum" @field) @type
(class_declaration (modifiers (class_modifier "data" @field))) @value
(companion_object ["companion" (type_identifier)] @field) @value
(object_declaration "object" @field) @value
