; Where two patterns take one node, the earlier wins.
(function_declaration name: (_) @name) @definition.function
(generator_function_declaration name: (_) @name) @definition.function
(class_declaration name: (_) @name) @definition.class
(method_definition name: (_) @name) @definition.method

(variable_declarator
  name: (identifier) @name
  value: [(arrow_function) (function_expression) (generator_function)] @content) @definition.function
(variable_declarator name: (identifier) @name value: (class) @content) @definition.class

; Variables count at the top of a file, or where they hold methods, a default function or a memoised one.
(program (_ (variable_declarator name: (identifier) @name) @definition.variable))
(export_statement declaration: (_ (variable_declarator name: (identifier) @name) @definition.variable))
(export_statement
  declaration: (_ (variable_declarator name: (object_pattern (shorthand_property_identifier_pattern) @name @definition.variable))))
(variable_declarator name: (identifier) @name value: (object (method_definition))) @definition.variable
(variable_declarator
  name: (identifier) @name
  value: (binary_expression right: (parenthesized_expression [(arrow_function) (function_expression)]))) @definition.variable
(variable_declarator
  name: (identifier) @name
  value: (parenthesized_expression [(arrow_function) (function_expression)])) @definition.variable
(variable_declarator
  name: (identifier) @name
  value: (call_expression
    function: [(identifier) @_hook (member_expression property: (_) @_hook)] (#eq? @_hook "useCallback"))) @definition.variable

(pair
  key: [(property_identifier) (string)] @name
  value: [(arrow_function) (function_expression) (generator_function)] @content) @definition.method

; `Owner.prototype.name = function () {}` and `exports.name = () => {}`.
(assignment_expression
  left: (member_expression object: (_) @owner property: (_) @name (#not-eq? @name "exports"))
  right: [(arrow_function) (function_expression) (generator_function)] @content) @definition.method

; A function in one of the wrappers that `conventions.py` lists goes by the name that the wrapper's result is given.
([
  (variable_declarator
    name: (identifier) @name
    value: (call_expression
      function: (_) @_wrapper
      arguments: (arguments . [(arrow_function) (function_expression) (generator_function) (call_expression)]))) @definition.variable
  (pair
    key: [(property_identifier) (string)] @name
    value: (call_expression
      function: (_) @_wrapper
      arguments: (arguments . [(arrow_function) (function_expression !name)] @content))) @definition.method
  (assignment_expression
    left: (member_expression object: (this) @owner property: (_) @name)
    right: (call_expression
      function: (_) @_wrapper
      arguments: (arguments . [(arrow_function) (function_expression !name)] @content))) @definition.method
] (#match? @_wrapper "^(\\w+\\.)?(action|autobind|cache|debounce|deprecate|flow|forwardRef|memo|memoize|memoizeOne|observer|once|throttle|useCallback|useDebounceFn|useDebouncedCallback|useEffectEvent|useEvent|useEventCallback|useMemoizedFn|useThrottleFn|useThrottledCallback)$"))

; In these places, any call may be of a wrapper.
(assignment_expression
  left: (member_expression object: (_) @owner property: (_) @name) (#match? @owner "\\.prototype$")
  right: (call_expression arguments: (arguments . [(arrow_function) (function_expression !name)] @content))) @definition.method
(assignment_expression
  left: (member_expression object: (_) @_owner property: (_) @name) (#any-of? @_owner "exports" "module.exports")
  right: (call_expression function: (_) @_callee) (#not-match? @_callee "require|^__import")) @definition.variable
(assignment_expression
  left: (member_expression property: (_) @name (#eq? @name "exports"))
  right: (call_expression arguments: (arguments [(arrow_function) (function_expression !name)]))) @definition.variable
(export_statement "default" @name
  value: (call_expression
    arguments: (arguments [
      (arrow_function)
      (function_expression !name)
      (call_expression arguments: (arguments . [(arrow_function) (function_expression !name)]))
    ]))) @definition.variable

; Named where they are passed, returned or exported.
(function_expression name: (_) @name) @definition.expression
(class name: (_) @name) @definition.class

(assignment_expression
  left: (member_expression property: (_) @name (#eq? @name "exports"))
  right: [(arrow_function) (function_expression !name)] @content) @definition.expression
(export_statement "default" @name
  value: [(arrow_function) (function_expression) (generator_function)] @content) @definition.expression
(export_statement "default" @name value: (class) @content) @definition.class
