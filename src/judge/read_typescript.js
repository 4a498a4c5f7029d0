// Reads a JSON list of programs, and prints each one's tree without its parentheses, or null.
// The argument is the folder of TypeScript's package.
const ts = require(process.argv[2]);
const kinds = ts.SyntaxKind;

const signOf = (node) => ts.isBinaryExpression(node) && node.operatorToken.kind;
const isLogical = (sign) => sign === kinds.BarBarToken || sign === kinds.AmpersandAmpersandToken;

// The parser lets `a ?? b || c` pass, and leaves that error to the type checker.
function mixesCoalescing(node) {
  if (!signOf(node)) return false;
  const signs = [node, node.left, node.right].map(signOf);
  return signs[0] === kinds.QuestionQuestionToken ? signs.some(isLogical)
    : isLogical(signs[0]) && signs.includes(kinds.QuestionQuestionToken);
}

function read(program) {
  const file = ts.createSourceFile("a.ts", program, ts.ScriptTarget.Latest);
  let isValid = file.parseDiagnostics.length === 0;
  let tree = "";
  function visit(node) {
    if (ts.isParenthesizedExpression(node)) return visit(node.expression);
    const isEnclosed = ts.isElementAccessExpression(node) && node.expression.text === "$";
    if (isEnclosed) return visit(node.argumentExpression);
    if (mixesCoalescing(node)) isValid = false;
    // `a?.b.c` is one chain, and `(a?.b).c` is not.
    const chain = ts.isOptionalChain(node) && !ts.isNonNullExpression(node) ? "?" : "";
    tree += `(${node.kind}${chain} ${node.operator ?? node.text ?? ""}`;
    ts.forEachChild(node, visit);
    tree += ")";
  }
  file.statements.forEach(visit);
  return isValid ? tree : null;
}

console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(read)));
