; The definitions of the languages for which the general rule in `queries.py` would be wrong, or would find too few.
; A line that starts with `;;` names the languages of the patterns below it.

;; ada
(package_body name: (_) @name) @definition.namespace
(package_declaration name: (_) @name) @definition.namespace
(full_type_declaration . (identifier) @name) @definition.type
(subprogram_body [(function_specification name: (_) @name) (procedure_specification name: (_) @name)]) @definition.function

;; bicep
(user_defined_function name: (_) @name) @definition.function
(resource_declaration . (identifier) @name) @definition.variable
(module_declaration . (identifier) @name) @definition.variable

;; capnp
(struct . (type_identifier) @name) @definition.struct
(interface . (type_identifier) @name) @definition.interface
(enum . (enum_identifier) @name) @definition.enum
(method . (method_identifier) @name) @definition.function

;; clarity
(function_definition (_ (function_signature . (identifier) @name))) @definition.function

;; clojure
(list_lit . (sym_lit) @_form . (sym_lit name: (_) @name)
  (#any-of? @_form "defn" "defn-" "defmacro" "defmulti" "deftest")) @definition.function
(list_lit . (sym_lit) @_form . (sym_lit name: (_) @name)
  (#any-of? @_form "defrecord" "deftype" "defprotocol")) @definition.class
(list_lit . (sym_lit) @_form . (sym_lit name: (_) @name) (#any-of? @_form "def" "defonce")) @definition.variable

;; cmake
(function_def (function_command (argument_list . (argument) @name))) @definition.function
(macro_def (macro_command (argument_list . (argument) @name))) @definition.function

;; commonlisp
(list_lit (defun (defun_header function_name: (sym_lit) @name))) @definition.function
(list_lit . (sym_lit) @_form . (sym_lit) @name (#any-of? @_form "defclass" "defstruct")) @definition.class
(list_lit . (sym_lit) @_form . (sym_lit) @name
  (#any-of? @_form "defvar" "defparameter" "defconstant")) @definition.variable

;; elisp
(function_definition name: (_) @name) @definition.function
(macro_definition name: (_) @name) @definition.function
(special_form ["defvar" "defconst"] . (symbol) @name) @definition.variable
(list . (symbol) @_form . (symbol) @name (#eq? @_form "defcustom")) @definition.variable

;; elm
(file (value_declaration (function_declaration_left . (lower_case_identifier) @name)) @definition.function)
(type_alias_declaration name: (_) @name) @definition.type
(type_declaration name: (_) @name) @definition.type

;; erlang
(fun_decl (function_clause name: (atom) @name)) @definition.function
(record_decl name: (_) @name) @definition.struct

;; fennel
(fn name: (_) @name) @definition.function
(lambda name: (_) @name) @definition.function

;; firrtl
(module . (identifier) @name) @definition.namespace

;; fortran
(module (module_statement (name) @name)) @definition.namespace
(program (program_statement (name) @name)) @definition.namespace
(derived_type_definition (derived_type_statement (type_name) @name)) @definition.struct
(function (function_statement name: (_) @name)) @definition.function
(subroutine (subroutine_statement name: (_) @name)) @definition.function

;; fsharp
(module_defn (identifier) @name) @definition.namespace
(type_definition (anon_type_defn (type_name type_name: (_) @name))) @definition.class
(type_definition (_ (type_name type_name: (_) @name))) @definition.type
(function_or_value_defn (function_declaration_left (identifier) @name)) @definition.function
(member_defn (method_or_prop_defn name: (property_or_ident (identifier) @name .))) @definition.function

;; gleam
(function name: (_) @name) @definition.function
(type_definition (type_name name: (_) @name)) @definition.type
(type_alias (type_name name: (_) @name)) @definition.type

;; graphql
(type_definition (_ (name) @name)) @definition.type
(operation_definition (name) @name) @definition.function
(fragment_definition (fragment_name) @name) @definition.function

;; haskell
(declarations [(function name: (variable) @name) (bind name: (variable) @name)] @definition.function)
(data_type name: (name) @name) @definition.type
(newtype name: (name) @name) @definition.type
(type_synomym name: (name) @name) @definition.type
(class name: (name) @name) @definition.class

;; janet
(extra_defs name: (symbol) @name) @definition.function

;; jsonnet
(bind function: (id) @name) @definition.function

;; julia
(module_definition name: (_) @name) @definition.namespace
(struct_definition (type_head) @name) @definition.struct
(abstract_definition (type_head) @name) @definition.type
(function_definition (signature) @name) @definition.function
(macro_definition (signature) @name) @definition.function
(assignment . [(call_expression) (where_expression)] @name) @definition.function

;; llvm
(fn_define (function_header name: (_) @name)) @definition.function

;; magik
(method exemplarname: (_) @owner name: (_) @name) @definition.function

;; nim
(type_declaration (type_symbol_declaration name: (_) @name)) @definition.type
(proc_declaration name: (_) @name) @definition.function
(func_declaration name: (_) @name) @definition.function
(method_declaration name: (_) @name) @definition.function
(iterator_declaration name: (_) @name) @definition.function
(macro_declaration name: (_) @name) @definition.function
(template_declaration name: (_) @name) @definition.function

;; nix
(binding attrpath: (_) @name expression: (function_expression)) @definition.function

;; ocaml
(type_definition (type_binding name: (type_constructor) @name)) @definition.type
(module_definition (module_binding (module_name) @name)) @definition.namespace
(compilation_unit (value_definition (let_binding pattern: (value_name) @name) @definition.function))
(structure (value_definition (let_binding pattern: (value_name) @name) @definition.function))

;; ocaml_interface
(type_definition (type_binding name: (type_constructor) @name)) @definition.type
(module_definition (module_binding (module_name) @name)) @definition.namespace
(value_specification (value_name) @name) @definition.function

;; pascal
(declType name: (_) @name) @definition.type
(defProc header: (declProc name: (_) @name)) @definition.function

;; perl
(subroutine_declaration_statement name: (_) @name) @definition.function

;; pony
(class_definition (identifier) @name) @definition.class
(actor_definition (identifier) @name) @definition.class
(primitive_definition (identifier) @name) @definition.class
(trait_definition (identifier) @name) @definition.trait
(interface_definition (identifier) @name) @definition.interface
[(method (identifier) @name) (behavior (identifier) @name) (constructor (identifier) @name)] @definition.function

;; prisma
(model_block . (identifier) @name) @definition.struct
(enum_block . (identifier) @name) @definition.enum

;; proto
(message (message_name) @name) @definition.struct
(enum (enum_name) @name) @definition.enum
(service (service_name) @name) @definition.interface
(rpc (rpc_name) @name) @definition.function

;; purescript
(purescript (function name: (variable) @name) @definition.function)
(data name: (_) @name) @definition.type
(newtype name: (_) @name) @definition.type
(type_alias name: (_) @name) @definition.type

;; qmljs
(function_declaration name: (_) @name) @definition.function

;; r
(binary_operator lhs: (identifier) @name operator: ["<-" "<<-" "="] rhs: (function_definition) @content) @definition.function

;; racket scheme
(list . (symbol) @_form . (list . (symbol) @name)
  (#any-of? @_form "define" "define-public" "define-syntax-rule")) @definition.function
(program (list . (symbol) @_form . (symbol) @name (#any-of? @_form "define" "define-syntax")) @definition.variable)

;; rego
(rule . (rule_head . (var) @name)) @definition.function

;; smali
(method_definition (method_signature (method_identifier) @name)) @definition.function

;; smithy
(structure_statement . (identifier) @name) @definition.struct
(service_statement . (identifier) @name) @definition.interface
(operation_statement . (identifier) @name) @definition.function

;; tablegen
(class name: (_) @name) @definition.class

;; tcl
(procedure name: (_) @name) @definition.function

;; typst
(let pattern: (call item: (ident) @name)) @definition.function

;; verilog
(module_declaration (module_header (simple_identifier) @name)) @definition.namespace
(class_declaration . (class_identifier) @name) @definition.class
(function_declaration (function_body_declaration (function_identifier) @name)) @definition.function
(task_declaration (task_body_declaration (task_identifier) @name)) @definition.function

;; vhdl
(entity_declaration name: (_) @name) @definition.class
(architecture_body name: (_) @name) @definition.namespace
(package_declaration name: (_) @name) @definition.namespace
(function_body designator: (_) @name) @definition.function
(procedure_body designator: (_) @name) @definition.function

;; vim
(function_definition (function_declaration name: (_) @name)) @definition.function

;; wast wat
(module_field_func identifier: (_) @name) @definition.function

;; wgsl
(function_declaration name: (_) @name) @definition.function
(struct_declaration name: (_) @name) @definition.struct

;; yuck
(list . (symbol) @_form . (symbol) @name (#any-of? @_form "defwidget" "defwindow")) @definition.function
