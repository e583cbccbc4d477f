(class_interface (method_declaration) @name @definition.prototype)
