//===- IRGen.h - From the typed AST to the sysy dialect ---------*- C++ -*-===//
//
// A plain translation that optimises nothing: every variable is in memory, and
// every operation of the source is an op, so that `--check` sees them all.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_FRONTEND_IRGEN_IRGEN_H
#define SYSY_LIB_FRONTEND_IRGEN_IRGEN_H

#include "SysY/Dialect/SysY/SysYOps.h"
#include "SysY/Frontend/Frontend.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::sysy {

class IRGen {
public:
  IRGen(const SourceFile &source, MLIRContext &context)
      : source(source), builder(&context),
        fileName(builder.getStringAttr(source.getName())) {}

  OwningOpRef<ModuleOp> emitProgram(const ast::Program &program);

private:
  // Declarations.cpp
  Location locate(uint32_t offset);
  Location locate(SourceRange range) { return locate(range.begin); }
  Type getType(ast::Scalar scalar);
  RefType getRefType(ast::Type type);
  /// An array is passed by reference.
  Type getPassedType(ast::Type type);
  std::string claimSymbol(const Twine &name);
  void declareRuntime(const ast::Program &program);
  FuncOp declare(const ast::Function &function, StringRef symbol, Location loc,
                 ArrayRef<int64_t> resultShape = {});
  /// Emits each of its specialisations.
  void emitFunction(const ast::Function &definition);
  void emitBody(FuncOp op);
  void emitGlobal(const ast::Variable &variable, const Twine &name);
  void emitLocal(const ast::Variable &variable);
  Value createLocal(const ast::Variable &variable);

  // Tensors.cpp
  RankedTensorType getTensorType(const ast::PlaceExpr &place);
  Value emitTensorLoad(const ast::PlaceExpr &place);
  /// A scalar `value` fills the place.
  void emitTensorStore(Location loc, Value value, const ast::PlaceExpr &place);
  /// For one without a list in braces.
  void emitTensorInitializer(const ast::Variable &variable, Value array);
  /// One operand may be a scalar.
  Value emitTensorOp(Location loc, ast::Operator op, Value lhs, Value rhs);
  /// Appends the first extent, if the parameter needs it.
  Value emitArrayArgument(const ast::Expr &argument,
                          const ast::Variable &parameter,
                          std::vector<int64_t> &givenExtents);

  // Initializers.cpp
  using Element = ast::Variable::Element;
  static int32_t getBits(const Element &element);
  void emitArrayInitializer(const ast::Variable &variable, Value array);
  void emitCopyLoop(const ast::Variable &variable, ArrayRef<Element> elements,
                    Value array);
  Value emitTable(Location loc, const Twine &name, Type type,
                  ArrayRef<Element> elements,
                  function_ref<int32_t(const Element &)> getEntry);

  // Statements.cpp
  void emitStatement(const ast::Stmt &statement);
  void emit(const ast::Declaration &declaration);
  void emit(const ast::AssignStmt &assignment);
  void emit(const ast::ExprStmt &statement);
  void emit(const ast::BlockStmt &block);
  void emit(const ast::IfStmt &branch);
  void emit(const ast::WhileStmt &loop);
  void emit(const ast::ForStmt &loop);
  void emit(const ast::ReturnStmt &statement);
  void emitArms(ArrayRef<ast::IfStmt::Arm> arms);
  void emitArm(const ast::Stmt &body);
  void emitAll(ArrayRef<ast::StmtPtr> assignments);
  void emitLoop(Location loc, const ast::Expr *condition, const ast::Stmt &body,
                ArrayRef<ast::StmtPtr> step);
  void emitContinue(Location loc);
  /// Breaks out of the loop unless `condition` holds.
  void emitLoopTest(Location loc, Value condition);
  /// Whether the current block has ended in an exit.
  bool hasExited();

  // Expressions.cpp
  /// Gives an i32, an f32 or a tensor, after the implicit conversion.
  Value emitValue(const ast::Expr &expr);
  Value emitCondition(const ast::Expr &expr);
  /// Gives an i1 for a truth value, a ref for an array, and null for `void`.
  Value emitExpr(const ast::Expr &expr);
  Value emit(const ast::PlaceExpr &place);
  Value emit(const ast::CallExpr &call);
  Value emit(const ast::UnaryExpr &unary);
  Value emit(const ast::ChainExpr &chain);
  void emitLineSkip(Location loc);
  Value emitArray(const ast::PlaceExpr &place, size_t rank);
  Value emitReference(const ast::PlaceExpr &place);
  SmallVector<Value> emitScalars(ArrayRef<ast::ExprPtr> exprs);
  Value emitConstant(Location loc, ast::Constant value);
  Value convert(Location loc, Value value, ast::Scalar to);
  Value compareWithZero(Location loc, ast::Operator op, Value value);

  const SourceFile &source;
  OpBuilder builder;
  StringAttr fileName;
  Language language;

  /// How many symbols have wanted each name.
  llvm::StringMap<unsigned> symbols;
  /// By the extents that each is specialised for, which are mostly none.
  DenseMap<const ast::Function *, std::map<std::vector<int64_t>, FuncOp>>
      functions;
  DenseMap<const ast::Variable *, GlobalOp> globals;
  DenseMap<const ast::Variable *, Value> locals;

  /// The runtime's `getch`, where `getint` drops the rest of its line.
  FuncOp getch;

  const ast::Function *function = nullptr;
  /// Its specialisation at hand, and the extents of that one's parameters.
  FuncOp owner;
  DenseMap<const ast::Variable *, int64_t> extents;
  /// What the innermost loop does before it continues.
  ArrayRef<ast::StmtPtr> loopStep;
  /// The closing brace of the current block of the source.
  uint32_t scopeEnd = 0;
  /// How many regions are around the current block.
  unsigned depth = 0;
};

} // namespace mlir::sysy

#endif // SYSY_LIB_FRONTEND_IRGEN_IRGEN_H
