(class name: (_) @name) @definition.class
(module name: (_) @name) @definition.namespace

; Where two patterns take one node, the earlier wins.
(program (method name: (_) @name) @definition.function)
(method name: (_) @name) @definition.method
(singleton_method object: [(self) (constant)] name: (_) @name) @definition.method
(alias name: (_) @name) @definition.method
(call
  !receiver
  method: (identifier) @_macro (#any-of? @_macro "attr_reader" "attr_accessor" "attr" "class_attribute"
    "cattr_reader" "cattr_accessor" "mattr_reader" "mattr_accessor")
  arguments: (argument_list (simple_symbol) @name @definition.method))
(call
  !receiver
  method: (identifier) @_macro (#any-of? @_macro "define_method" "alias_method")
  arguments: (argument_list . (simple_symbol) @name)) @definition.method
; The readers that Rails writes.
(call
  !receiver
  method: (identifier) @_macro (#any-of? @_macro "belongs_to" "has_one" "has_many" "has_and_belongs_to_many")
  arguments: (argument_list . (simple_symbol) @name @definition.method))
(assignment
  left: (constant)
  right: (call
    receiver: (constant) @_maker (#any-of? @_maker "Struct" "Data")
    arguments: (argument_list (simple_symbol) @name @definition.method)))
; A scope of Active Record.
(call
  !receiver
  method: (identifier) @_macro (#eq? @_macro "scope")
  arguments: (argument_list . (simple_symbol) @name . [(lambda) (call block: (_))])) @definition.method

; A closure outside any class or method is named after its variable.
(program (assignment left: (identifier) @name right: (lambda) @content) @definition.function)
(program
  (assignment
    left: (identifier) @name
    right: (call method: (identifier) @_maker (#any-of? @_maker "lambda" "proc") block: (_)) @content)
  @definition.function)

(assignment left: (constant) @name) @definition.variable
