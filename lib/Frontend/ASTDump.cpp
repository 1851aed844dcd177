//===- ASTDump.cpp - Print the typed AST ----------------------------------===//
//
// One node a line, indented under its parent, with its place, its type, any
// implicit conversion and any constant value:
//
//   Return <2:3>
//     Chain <2:10> + : float -> int
//       Place <2:10> x : float
//       Literal <2:14> : int = 1 -> float
//
//===----------------------------------------------------------------------===//

#include "SysY/Frontend/AST.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/raw_ostream.h"

using namespace mlir::sysy;
using namespace mlir::sysy::ast;

static llvm::StringRef getKindName(Node::Kind kind) {
  static constexpr llvm::StringLiteral names[] = {
      "Literal",  "String",   "Place",   "Call",        "Paren",    "Unary",
      "Chain",    "List",     "Invalid", "Declaration", "Function", "Assign",
      "ExprStmt", "Block",    "If",      "While",       "Break",    "Continue",
      "Return",   "Variable", "For"};
  static_assert(std::size(names) == size_t(Node::Kind::For) + 1);
  return names[unsigned(kind)];
}

static void printDetails(const Node &node, llvm::raw_ostream &os) {
  llvm::TypeSwitch<const Node *>(&node)
      .Case<PlaceExpr, CallExpr>(
          [&](const auto *named) { os << ' ' << named->name; })
      .Case([&](const StringExpr *string) {
        (os << " \"").write_escaped(string->bytes) << '"';
      })
      .Case(
          [&](const UnaryExpr *unary) { os << ' ' << getSpelling(unary->op); })
      .Case([&](const ChainExpr *chain) {
        for (const ChainExpr::Link &link : chain->links)
          os << ' ' << getSpelling(link.op);
      })
      .Case([&](const Variable *variable) {
        os << ' ' << variable->name << " : "
           << (variable->isStatic ? "static " : "")
           << (variable->isConst ? "const " : "") << variable->getType().str();
      })
      .Case([&](const Function *function) {
        os << ' ' << function->name << " : " << function->getResultType().str();
      });
}

static void printType(const Expr &expr, llvm::raw_ostream &os) {
  // A list and a string have none.
  if (expr.type.scalar == Scalar::Invalid)
    return;
  os << " : " << expr.type.str();
  if (expr.value && std::holds_alternative<int32_t>(*expr.value)) {
    os << " = " << std::get<int32_t>(*expr.value);
  } else if (expr.value) {
    llvm::SmallString<16> digits;
    llvm::APFloat(std::get<float>(*expr.value)).toString(digits);
    os << " = " << digits;
  }
  if (expr.convertedTo)
    os << " -> " << getSpelling(*expr.convertedTo);
}

static void print(const Node &node, unsigned depth, const SourceFile &source,
                  llvm::raw_ostream &os) {
  LineColumn position = source.getLineColumn(node.range.begin);
  os.indent(2 * depth) << getKindName(node.kind) << " <" << position.line << ':'
                       << position.column << '>';
  printDetails(node, os);
  if (const auto *expr = llvm::dyn_cast<Expr>(&node))
    printType(*expr, os);
  os << '\n';
  forEachChild(node, [&](Node &child) { print(child, depth + 1, source, os); });
}

void ast::dump(const Program &program, const SourceFile &source,
               llvm::raw_ostream &os) {
  for (const StmtPtr &item : program.items)
    print(*item, 0, source, os);
}
