//===- AST.h - The abstract syntax tree of a SysY program -------*- C++ -*-===//
//
// Plain structs that own their children, for use with `isa` and `dyn_cast`.
// `parse` builds the tree. `check` fills in the fields marked "Checked" and
// never changes the tree's shape.
//
// What is flat in the source is flat here: `a + b - c` is one ChainExpr, and
// `if ... else if ...` one IfStmt. So the tree is no deeper than the source's
// nesting, which has a limit, and any walk may recurse.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_FRONTEND_AST_H
#define SYSY_FRONTEND_AST_H

#include "SysY/Frontend/Language.h"
#include "SysY/Frontend/SourceFile.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Casting.h"
#include "llvm/Support/raw_ostream.h"

#include <map>
#include <memory>
#include <set>
#include <variant>

namespace mlir::sysy::ast {

struct Function;
struct Variable;

/// `Invalid` is the type of what has an error, and causes no more of them.
enum class Scalar : uint8_t { Invalid, Void, Int, Float };

/// The first size of an array parameter.
constexpr int64_t kUnknownSize = -1;

/// The type of any variable, expression or result: elements, and a shape that
/// is empty for a scalar.
struct Type {
  bool isArray() const { return !sizes.empty(); }
  size_t getRank() const { return sizes.size(); }
  /// Requires known sizes.
  int64_t getNumElements() const;
  /// What is left after `count` subscripts: a plane, a row or an element.
  Type subscripted(size_t count) const {
    return {scalar, sizes.drop_front(count), isTensor && count < getRank()};
  }
  bool operator==(const Type &) const = default;
  /// As in the source: `int`, `float[][3]`, `tensor int[4]`.
  std::string str() const;

  Scalar scalar = Scalar::Invalid;
  /// Points into the `sizes` of a Variable, or the `shapes` of the Program. A
  /// computed tensor has none in a function that is specialised.
  llvm::ArrayRef<int64_t> sizes;
  bool isTensor = false;
};

using Constant = std::variant<int32_t, float>;

// clang-format off
enum class Operator : uint8_t {
  Plus, Minus, Not,
  Mul, Div, Rem, Add, Sub,
  Less, Greater, LessEqual, GreaterEqual, Equal, NotEqual, And, Or,
  MatMul
};
// clang-format on

llvm::StringRef getSpelling(Scalar scalar);
llvm::StringRef getSpelling(Operator op);
inline bool isComparison(Operator op) {
  return op >= Operator::Less && op <= Operator::NotEqual;
}
inline bool isLogical(Operator op) {
  return op == Operator::And || op == Operator::Or;
}

struct Node {
  // clang-format off
  enum class Kind : uint8_t {
    Literal, String, Place, Call, Paren, Unary, Chain, List, InvalidExpr,
    Declaration, Function, Assign, ExprStmt, Block, If, While, Break, Continue,
    Return,
    Variable,
    For
  };
  // clang-format on

  explicit Node(Kind kind) : kind(kind) {}
  Node(const Node &) = delete;
  Node &operator=(const Node &) = delete;
  virtual ~Node() = default;

  /// All of the node's text, a statement's semicolon included.
  SourceRange range;
  const Kind kind;
};

/// Gives a node its kind, and `isa` its test.
template <Node::Kind K, typename Base>
struct NodeOf : Base {
  NodeOf() : Base(K) {}
  static bool classof(const Node *node) { return node->kind == K; }
};

//===----------------------------------------------------------------------===//
// Expressions
//===----------------------------------------------------------------------===//

struct Expr : Node {
  using Node::Node;
  static bool classof(const Node *node) {
    return node->kind <= Kind::InvalidExpr;
  }

  /// Checked: what the value is implicitly converted to, if anything.
  std::optional<Scalar> convertedTo;
  /// Checked: a constant expression's value, before that conversion. A
  /// literal has it from the start.
  std::optional<Constant> value;
  /// Checked.
  Type type;
};
using ExprPtr = std::unique_ptr<Expr>;

/// A number.
struct LiteralExpr : NodeOf<Node::Kind::Literal, Expr> {};

/// The format of `putf` or `printf`.
struct StringExpr : NodeOf<Node::Kind::String, Expr> {
  /// With the escapes resolved.
  std::string bytes;
};

/// `x` or `a[i][j]`.
struct PlaceExpr : NodeOf<Node::Kind::Place, Expr> {
  llvm::StringRef name;
  std::vector<ExprPtr> subscripts;
  /// Checked.
  Variable *variable = nullptr;
};

struct CallExpr : NodeOf<Node::Kind::Call, Expr> {
  llvm::StringRef name;
  std::vector<ExprPtr> arguments;
  /// Checked. That of a `printf` is `putf`.
  Function *callee = nullptr;
};

struct ParenExpr : NodeOf<Node::Kind::Paren, Expr> {
  ExprPtr inner;
};

struct UnaryExpr : NodeOf<Node::Kind::Unary, Expr> {
  Operator op = Operator::Plus;
  ExprPtr operand;
};

/// Operands joined by operators of one precedence, applied left to right.
struct ChainExpr : NodeOf<Node::Kind::Chain, Expr> {
  struct Link {
    Operator op;
    SourceRange opRange;
    ExprPtr operand;
    /// Checked: what both sides of `op` are converted to, unless it is logical.
    Scalar operandType = Scalar::Invalid;
  };
  ExprPtr first;
  std::vector<Link> links;
};

/// An initialiser in braces.
struct ListExpr : NodeOf<Node::Kind::List, Expr> {
  std::vector<ExprPtr> elements;
};

/// Stands for text with a syntax error.
struct InvalidExpr : NodeOf<Node::Kind::InvalidExpr, Expr> {};

/// The expression inside any parentheses.
const Expr &stripParens(const Expr &expr);

//===----------------------------------------------------------------------===//
// Declarations and statements
//===----------------------------------------------------------------------===//

/// A global, a local or a parameter. Its range starts at its name, or at a
/// parameter's type.
struct Variable : NodeOf<Node::Kind::Variable, Node> {
  enum class Storage : uint8_t { Global, Local, Parameter };
  /// An element that the initialiser gives, by its row-major index.
  struct Element {
    int64_t index;
    const Expr *expr;
  };

  Type getType() const { return {scalar, sizes, isTensor}; }
  /// Not for array parameters.
  int64_t getNumElements() const;

  llvm::StringRef name;
  SourceRange nameRange;
  Scalar scalar = Scalar::Invalid;
  Storage storage = Storage::Local;
  bool isConst = false;
  bool isTensor = false;
  /// One for each pair of brackets. An array parameter's first is null.
  std::vector<ExprPtr> sizeExprs;
  /// May be null.
  ExprPtr initializer;

  /// Checked.
  std::vector<int64_t> sizes;
  /// Checked: the initialiser without its braces, in order of index.
  std::vector<Element> elements;
  /// Checked: whether anything reads it, and whether anything may write it.
  /// Passing an array counts as reading it.
  bool isRead = false;
  bool isWritten = false;
  /// Checked: whether a global, or another variable of its function, has its
  /// name.
  bool sharesName = false;
  /// Checked: whether this is an array parameter whose first extent matters,
  /// because it is used as a whole tensor, here or in a callee.
  bool needsExtent = false;
  /// A local that is initialised once, and keeps its value between calls.
  bool isStatic = false;
};

struct Stmt : Node {
  using Node::Node;
  static bool classof(const Node *node) {
    return node->kind >= Kind::Declaration && node->kind != Kind::Variable;
  }
};
using StmtPtr = std::unique_ptr<Stmt>;

/// `const int a = 1, b[2] = {};`
struct Declaration : NodeOf<Node::Kind::Declaration, Stmt> {
  std::vector<std::unique_ptr<Variable>> variables;
};

struct AssignStmt : NodeOf<Node::Kind::Assign, Stmt> {
  std::unique_ptr<PlaceExpr> target;
  ExprPtr value;
};

struct ExprStmt : NodeOf<Node::Kind::ExprStmt, Stmt> {
  /// Null in an empty statement.
  ExprPtr expr;
};

struct BlockStmt : NodeOf<Node::Kind::Block, Stmt> {
  std::vector<StmtPtr> statements;
};

struct IfStmt : NodeOf<Node::Kind::If, Stmt> {
  struct Arm {
    /// The keyword `if`.
    SourceRange keyword;
    ExprPtr condition;
    StmtPtr body;
  };
  /// The `if`, then each `else if`.
  std::vector<Arm> arms;
  /// The last `else`, or null.
  StmtPtr otherwise;
};

struct WhileStmt : NodeOf<Node::Kind::While, Stmt> {
  ExprPtr condition;
  StmtPtr body;
};

struct ForStmt : NodeOf<Node::Kind::For, Stmt> {
  /// Assignments. Their ranges have no comma or semicolon.
  std::vector<StmtPtr> initial, step;
  /// May be null.
  ExprPtr condition;
  StmtPtr body;
};

struct BreakStmt : NodeOf<Node::Kind::Break, Stmt> {};
struct ContinueStmt : NodeOf<Node::Kind::Continue, Stmt> {};

struct ReturnStmt : NodeOf<Node::Kind::Return, Stmt> {
  /// May be null.
  ExprPtr value;
};

/// Stands only at the top level.
struct Function : NodeOf<Node::Kind::Function, Stmt> {
  bool isRuntime() const { return !body; }
  Type getResultType() const { return {result, {}, returnsTensor}; }

  llvm::StringRef name;
  SourceRange nameRange;
  Scalar result = Scalar::Invalid;
  bool returnsTensor = false;
  std::vector<std::unique_ptr<Variable>> parameters;
  /// Null in a function of the runtime.
  std::unique_ptr<BlockStmt> body;
  /// Checked: where it is first called.
  std::optional<SourceRange> firstCall;
  /// Checked, in a program with tensors: for each list of first extents that
  /// the parameters which need one are given, the sizes of the result.
  std::map<std::vector<int64_t>, llvm::ArrayRef<int64_t>> specializations;
};

struct Program {
  /// Declarations and functions.
  std::vector<StmtPtr> items;
  /// Whether the parser left out text that it could not read.
  bool isIncomplete = false;
  /// The names in that text, which may have been declared there.
  llvm::StringSet<> unreadNames;
  /// Whether the keyword `tensor` occurs.
  bool hasTensors = false;
  /// Checked: the sizes of computed tensors.
  std::set<std::vector<int64_t>> shapes;
  /// Checked: the functions of the runtime, called or not.
  std::vector<std::unique_ptr<Function>> runtime;
  /// Checked: the language that gives the program its meaning.
  Language language;
};

/// Visits each child of `node` that is not null, in the order of the source.
void forEachChild(const Node &node, llvm::function_ref<void(Node &)> visit);

/// Prints the checked tree, for `--emit=ast`.
void dump(const Program &program, const SourceFile &source,
          llvm::raw_ostream &os);

} // namespace mlir::sysy::ast

#endif // SYSY_FRONTEND_AST_H
