//===- Shapes.cpp - Infer the shapes of tensors ---------------------------===//
//
//   tensor int twice(tensor int a[]) { return a + a; }
//   ... twice(five) ... twice(two) ...   =>   twice<5> gives [5], twice<2> [2]
//
// A function is specialised for the first extents of the parameters that it
// uses whole. Each specialisation is walked with the results that its callees
// are known to have so far, and again when one of those becomes better known,
// so recursion needs no special case. A last walk reports what does not fit.
//
// Every function is also walked with its extents unknown. That finds the errors
// which no call is to blame for, even in a function that is never called.
//
//===----------------------------------------------------------------------===//

#include "Frontend/Sema/Sema.h"
#include "Frontend/Wording.h"
#include "SysY/Dialect/SysY/SysYOps.h"

#include "llvm/ADT/TypeSwitch.h"

#include <map>
#include <set>

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::ast;

/// The budget: copies of one function, and the source of all further copies.
static constexpr size_t kMaxSpecializations = 256;
static constexpr int64_t kMaxCopiedBytes = limits::sourceBytes;

/// How many calls an error shows as its cause.
static constexpr unsigned kMaxNotedCalls = 4;

namespace {
/// Empty if nothing is known, and for a scalar. Any extent may be unknown.
using Shape = std::vector<int64_t>;

struct Specialization {
  Function *function;
  /// One for each parameter that needs it.
  Shape extents;
  /// Callees come before their callers in this order.
  std::pair<uint32_t, size_t> rank;
  /// The first call that asked for it, if any did.
  const CallExpr *call = nullptr;
  const Specialization *caller = nullptr;
  Shape result = {};
  llvm::SetVector<Specialization *> users = {};
};

class ShapeInference {
public:
  ShapeInference(Program &program, Diagnostics &diagnostics)
      : program(program), diagnostics(diagnostics) {}

  void run();

private:
  Specialization &specialize(Function &function, Shape extents,
                             const CallExpr *call);
  void walk(Specialization &specialization);
  void visit(Node &node);
  void visitReturn(ReturnStmt &statement);
  void checkStored(const Shape &place, Expr &value, StringRef verb);
  Shape infer(Expr &expr);
  Shape inferPlace(PlaceExpr &place);
  Shape inferChain(ChainExpr &chain);
  Shape inferProduct(const Shape &left, const Shape &right, SourceRange where);
  Shape inferCall(CallExpr &call);
  Message *report(SourceRange where, const Twine &text);

  Program &program;
  Diagnostics &diagnostics;
  std::deque<Specialization> all;
  DenseMap<Function *, std::map<Shape, Specialization *>> byFunction;
  std::map<std::pair<uint32_t, size_t>, Specialization *> pending;
  int64_t copiedBytes = 0;

  Specialization *current = nullptr;
  DenseMap<const Variable *, int64_t> extentOf;
  /// What the returns so far agree on, and the first of them.
  Shape returned;
  const Expr *firstReturned = nullptr;
  bool isReporting = false;
  /// Where the errors so far begin, so that each place gets one.
  DenseSet<uint32_t> reported;
};
} // namespace

static bool isKnown(const Shape &shape) {
  return !llvm::is_contained(shape, kUnknownSize);
}

static std::string describe(ArrayRef<int64_t> shape) {
  std::string text;
  for (int64_t extent : shape)
    text += extent == kUnknownSize ? "[]" : "[" + std::to_string(extent) + "]";
  return abbreviate(text);
}

/// All that is known of a shape that is both, or nothing if they differ.
static std::optional<Shape> unify(Shape a, const Shape &b) {
  if (a.empty() || b.empty())
    return a.empty() ? b : a;
  if (a.size() != b.size())
    return std::nullopt;
  for (auto [extent, other] : llvm::zip_equal(a, b))
    if (extent == kUnknownSize)
      extent = other;
    else if (other != kUnknownSize && other != extent)
      return std::nullopt;
  return a;
}

/// The array parameter that `expr` names without subscripts, or null.
static Variable *getWholeParameter(const Node &node) {
  const auto *place = dyn_cast<PlaceExpr>(&node);
  return place && place->type.isArray() &&
                 place->type.sizes.front() == kUnknownSize
             ? place->variable
             : nullptr;
}

/// Finds the parameters that are used whole, or passed to one that is.
static void findNeededExtents(Function &function) {
  DenseMap<Variable *, SmallVector<Variable *, 1>> passedTo;
  SmallVector<Variable *> needed;
  std::function<void(Node &)> visit = [&](Node &node) {
    if (Variable *parameter = getWholeParameter(node);
        parameter && parameter->isTensor)
      needed.push_back(parameter);
    auto *call = dyn_cast<CallExpr>(&node);
    if (!call)
      return forEachChild(node, visit);
    for (auto [index, argument] : llvm::enumerate(call->arguments)) {
      Variable *passed = getWholeParameter(stripParens(*argument));
      if (!passed)
        visit(*argument);
      else if (call->callee->parameters[index]->needsExtent)
        needed.push_back(passed);
      else
        passedTo[call->callee->parameters[index].get()].push_back(passed);
    }
  };
  visit(*function.body);
  while (!needed.empty())
    if (Variable *parameter = needed.pop_back_val();
        !std::exchange(parameter->needsExtent, true))
      llvm::append_range(needed, passedTo.lookup(parameter));
}

static auto getExtentParameters(const Function &function) {
  return llvm::make_filter_range(
      function.parameters, [](const auto &each) { return each->needsExtent; });
}

Message *ShapeInference::report(SourceRange where, const Twine &text) {
  if (!isReporting || !reported.insert(where.begin).second)
    return nullptr;
  Message &error = diagnostics.error(where, text);
  const Specialization *cause = current;
  for (unsigned i = 0; i < kMaxNotedCalls && cause->call;
       ++i, cause = cause->caller) {
    SmallVector<std::string> given;
    for (auto [parameter, extent] :
         llvm::zip(getExtentParameters(*cause->function), cause->extents)) {
      Shape shape = parameter->sizes;
      shape.front() = extent;
      given.push_back(quote(parameter->name) + " the shape " + describe(shape));
    }
    error.note(cause->call->range,
               "this call gives " + llvm::join(given, " and "));
  }
  return &error;
}

/// Without all of its extents, or past the budget, gives the specialisation
/// that knows none.
Specialization &ShapeInference::specialize(Function &function, Shape extents,
                                           const CallExpr *call) {
  std::map<Shape, Specialization *> &known = byFunction[&function];
  if (call && isKnown(extents) && !known.contains(extents)) {
    int64_t bytes =
        known.size() > 1 ? function.range.end - function.range.begin : 0;
    bool isTooMany = known.size() > kMaxSpecializations;
    if (isTooMany || copiedBytes + bytes > kMaxCopiedBytes) {
      report(call->range,
             quote(function.name) + " is called with too many shapes; " +
                 (isTooMany
                      ? "the limit is " + std::to_string(kMaxSpecializations)
                      : "the copies of all functions may have " +
                            std::to_string(kMaxCopiedBytes >> 20) +
                            " MiB of source"));
      extents.front() = kUnknownSize;
    } else {
      copiedBytes += bytes;
    }
  }
  if (!isKnown(extents))
    llvm::fill(extents, kUnknownSize);

  Specialization *&found = known[extents];
  if (!found) {
    found = &all.emplace_back(Specialization{
        &function, extents, {function.range.begin, all.size()}, call, current});
    pending[found->rank] = found;
  }
  return *found;
}

Shape ShapeInference::inferCall(CallExpr &call) {
  Function &callee = *call.callee;
  Shape extents;
  for (auto [index, argument] : llvm::enumerate(call.arguments)) {
    Shape given = infer(*argument);
    if (callee.isRuntime() || callee.parameters[index]->sizes.empty())
      continue;
    const Variable &parameter = *callee.parameters[index];
    std::optional<Shape> shape = unify(parameter.sizes, given);
    if (!shape)
      if (Message *error =
              report(argument->range, "cannot pass " + describe(given) +
                                          " to a parameter of shape " +
                                          describe(parameter.sizes)))
        error->note(parameter.nameRange, "it is declared here");
    if (parameter.needsExtent)
      extents.push_back(shape ? shape->front() : kUnknownSize);
  }
  if (callee.isRuntime())
    return {};
  Specialization &called = specialize(callee, extents, &call);
  called.users.insert(current);
  return called.result;
}

Shape ShapeInference::inferPlace(PlaceExpr &place) {
  for (ExprPtr &subscript : place.subscripts)
    infer(*subscript);
  Shape shape = place.type.sizes;
  if (Variable *parameter = getWholeParameter(place))
    shape.front() = extentOf.lookup_or(parameter, kUnknownSize);
  return shape;
}

Shape ShapeInference::inferProduct(const Shape &left, const Shape &right,
                                   SourceRange where) {
  const Shape matrix(2, kUnknownSize);
  std::optional<Shape> a = unify(matrix, left), b = unify(matrix, right);
  if (!a || !b || !unify({a->back()}, {b->front()})) {
    report(where, "cannot multiply " + describe(a.value_or(left)) + " by " +
                      describe(b.value_or(right)) +
                      (a && b ? ": the inner extents differ"
                              : ": '@' takes tensors of rank 2"));
    return {};
  }
  Shape product{a->front(), b->back()};
  if (isKnown(product) &&
      product[0] * product[1] * RefType::kElementBytes > limits::globalBytes) {
    report(where, "this product, of shape " + describe(product) +
                      ", is too large; the limit is 1 GiB for any array");
    return {};
  }
  return product;
}

Shape ShapeInference::inferChain(ChainExpr &chain) {
  Shape left = infer(*chain.first);
  for (ChainExpr::Link &link : chain.links) {
    Shape right = infer(*link.operand);
    if (link.op == Operator::MatMul) {
      left = inferProduct(left, right, link.opRange);
      continue;
    }
    std::optional<Shape> both = unify(left, right);
    if (!both)
      report(link.opRange, quote(getSpelling(link.op)) +
                               " takes equal shapes, but these are " +
                               describe(left) + " and " + describe(right));
    left = both.value_or(Shape());
  }
  return left;
}

Shape ShapeInference::infer(Expr &expr) {
  Shape shape =
      llvm::TypeSwitch<Expr *, Shape>(&expr)
          .Case([&](PlaceExpr *place) { return inferPlace(*place); })
          .Case([&](ChainExpr *chain) { return inferChain(*chain); })
          .Case([&](CallExpr *call) { return inferCall(*call); })
          .Case([&](ParenExpr *paren) { return infer(*paren->inner); })
          .Case([&](UnaryExpr *unary) { return infer(*unary->operand); })
          .Default([&](Expr *other) {
            forEachChild(*other, [&](Node &child) { visit(child); });
            return Shape();
          });
  if (isReporting && expr.type.isTensor && current->extents.empty())
    expr.type.sizes = *program.shapes.insert(shape).first;
  return shape;
}

void ShapeInference::checkStored(const Shape &place, Expr &value,
                                 StringRef verb) {
  if (Shape shape = infer(value); !unify(place, shape))
    report(value.range, "cannot " + verb + " a tensor of shape " +
                            describe(place) + " with " + describe(shape));
}

void ShapeInference::visitReturn(ReturnStmt &statement) {
  Shape shape = infer(*statement.value);
  if (std::optional<Shape> both = unify(returned, shape)) {
    if (returned.empty())
      firstReturned = statement.value.get();
    returned = *both;
  } else if (Message *error =
                 report(statement.value->range,
                        "the returns of " + quote(current->function->name) +
                            " must agree, but this gives " + describe(shape))) {
    error->note(firstReturned->range, "this one gives " + describe(returned));
  }
}

void ShapeInference::visit(Node &node) {
  auto *variable = dyn_cast<Variable>(&node);
  auto *exit = dyn_cast<ReturnStmt>(&node);
  if (auto *expr = dyn_cast<Expr>(&node))
    infer(*expr);
  else if (auto *assignment = dyn_cast<AssignStmt>(&node))
    checkStored(infer(*assignment->target), *assignment->value, "overwrite");
  else if (variable && variable->initializer)
    checkStored(variable->sizes, *variable->initializer, "initialise");
  else if (exit && exit->value)
    visitReturn(*exit);
  else
    forEachChild(node, [&](Node &child) { visit(child); });
}

void ShapeInference::walk(Specialization &specialization) {
  current = &specialization;
  Function &function = *specialization.function;
  extentOf.clear();
  for (auto [parameter, extent] :
       llvm::zip(getExtentParameters(function), specialization.extents))
    extentOf[parameter.get()] = extent;
  returned.clear();
  visit(*function.body);

  // A result only ever becomes better known, so the walks come to an end.
  std::optional<Shape> result = unify(specialization.result, returned);
  if (!result || *result == specialization.result)
    return;
  specialization.result = *result;
  for (Specialization *user : specialization.users)
    pending[user->rank] = user;
}

void ShapeInference::run() {
  for (StmtPtr &item : program.items)
    if (auto *function = dyn_cast<Function>(item.get())) {
      findNeededExtents(*function);
      specialize(
          *function,
          Shape(llvm::range_size(getExtentParameters(*function)), kUnknownSize),
          nullptr);
    }
  while (!pending.empty())
    walk(*pending.extract(pending.begin()).mapped());

  isReporting = true;
  for (size_t i = 0, count = all.size(); i < count; ++i)
    walk(all[i]);
  if (diagnostics.hasErrors())
    return;

  for (Specialization &each : all) {
    if (!isKnown(each.extents))
      continue;
    Function &function = *each.function;
    current = &each;
    if (function.returnsTensor &&
        (each.result.empty() || !isKnown(each.result)))
      report(function.nameRange, "no 'return' in " + quote(function.name) +
                                     " tells the shape of its result");
    function.specializations[each.extents] =
        *program.shapes.insert(each.result).first;
  }
}

void ast::checkShapes(Program &program, Diagnostics &diagnostics) {
  ShapeInference(program, diagnostics).run();
}
