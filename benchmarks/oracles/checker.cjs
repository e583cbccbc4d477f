// Ask the TypeScript checker at each call site, or at each other name.
// Usage: node checker.cjs TYPESCRIPT_FOLDER TREE calls|names
const path = require("path");
const ts = require(process.argv[2]);

const tree = process.argv[3];
const files = ts.sys.readDirectory(tree, [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"]);
const program = ts.createProgram(files, {
  allowJs: true,
  baseUrl: tree,
  experimentalDecorators: true,
  jsx: ts.JsxEmit.Preserve,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  target: ts.ScriptTarget.ESNext,
  types: [],
});
const checker = program.getTypeChecker();

function calledName(node) {
  let callee;
  if (ts.isCallExpression(node) || ts.isNewExpression(node) || ts.isDecorator(node)) callee = node.expression;
  else if (ts.isTaggedTemplateExpression(node)) callee = node.tag;
  else if (ts.isJsxOpeningLikeElement(node) && /^[^a-z]|\./.test(node.tagName.getText())) callee = node.tagName;
  while (callee && (ts.isParenthesizedExpression(callee) || ts.isNonNullExpression(callee))) callee = callee.expression;
  if (callee && ts.isPropertyAccessExpression(callee)) return callee.name;
  return callee && (ts.isIdentifier(callee) || callee.kind === ts.SyntaxKind.SuperKeyword) ? callee : undefined;
}

// Follow imports, and the `{ name }` by which objects and CommonJS modules hand a function on.
function declarationsOf(symbol) {
  if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
  return (symbol?.declarations ?? []).flatMap((node) =>
    ts.isShorthandPropertyAssignment(node) ? declarationsOf(checker.getShorthandAssignmentValueSymbol(node)) : [node],
  );
}

function isCode(node) {
  if (ts.isFunctionLike(node) || ts.isClassLike(node)) return !ts.isAccessor(node);
  const assignment = ts.isBinaryExpression(node) ? node : node.parent;
  const value = node.initializer ?? (assignment && ts.isBinaryExpression(assignment) ? assignment.right : undefined);
  return Boolean(value) && !ts.isParameter(node) && !ts.isBindingElement(node) && ts.isFunctionLike(value);
}

function place(node) {
  const file = node.getSourceFile();
  const relative = path.relative(tree, file.fileName).replaceAll(path.sep, "/");
  return [relative.startsWith("..") ? "" : relative, file.getLineAndCharacterOfPosition(node.getStart()).line + 1];
}

function declaration(node) {
  const name = ts.getNameOfDeclaration(node);
  return [...place(name ?? node), name?.text ?? "", isCode(node)];
}

// A key counts where the checker knows which declared property it takes or gives.
function meantBy(name) {
  const parent = name.parent;
  const property = (type) => type?.getNonNullableType().getProperty(name.text);
  if (ts.isShorthandPropertyAssignment(parent)) {
    return [checker.getShorthandAssignmentValueSymbol(parent), property(checker.getContextualType(parent.parent))];
  }
  if (ts.isBindingElement(parent) && ts.isObjectBindingPattern(parent.parent) && name === (parent.propertyName ?? parent.name)) {
    return [property(checker.getTypeAtLocation(parent.parent))];
  }
  if ((ts.isPropertyAssignment(parent) || ts.isJsxAttribute(parent)) && name === parent.name) {
    return [property(checker.getContextualType(parent.parent))];
  }
  if (ts.isImportSpecifier(parent) || ts.isExportSpecifier(parent)) {
    return name === (parent.propertyName ?? parent.name) ? [checker.getSymbolAtLocation(parent.name)] : undefined;
  }
  const isDeclared = parent.name === name && !ts.isPropertyAccessExpression(parent) && !ts.isImportClause(parent);
  return isDeclared || ts.isJsxClosingElement(parent) ? undefined : [checker.getSymbolAtLocation(name)];
}

const answers = [];
const called = new Set();
function answer(name, symbols) {
  const column = name.getSourceFile().getLineAndCharacterOfPosition(name.getStart()).character + 1;
  answers.push([...place(name), column, name.getText(), symbols.flatMap(declarationsOf).map(declaration)]);
}
function visit(node) {
  const callee = calledName(node);
  if (callee) called.add(callee);
  if (process.argv[4] === "calls") {
    if (callee) answer(callee, [checker.getSymbolAtLocation(callee)]);
  } else if (ts.isMemberName(node) && !called.has(node)) {
    const symbols = meantBy(node);
    if (symbols) answer(node, symbols);
  }
  ts.forEachChild(node, visit);
}
files.forEach((file) => program.getSourceFile(file) && visit(program.getSourceFile(file)));
console.log(JSON.stringify(answers));
