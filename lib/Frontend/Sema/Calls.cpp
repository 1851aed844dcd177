//===- Calls.cpp - Check calls and their arguments ------------------------===//

#include "RuntimeDeclarations.h"
#include "Sema.h"

using namespace mlir::sysy;
using namespace mlir::sysy::ast;

/// Shows where `callee` is defined, or what the runtime's function takes.
static void noteCallee(Message &message, const Function &callee) {
  if (!callee.isRuntime()) {
    message.note(callee.nameRange, quote(callee.name) + " is defined here");
    return;
  }
  auto types = llvm::map_range(callee.parameters, [](const auto &parameter) {
    return parameter->getType().str();
  });
  message.note("the runtime has '" + callee.getResultType().str() + " " +
               callee.name + "(" + llvm::join(types, ", ") + ")'");
}

void Sema::check(CallExpr &call) {
  bool isPrintf = call.name == "printf" && language.accepts(Feature::Printf) &&
                  !names.findDefinition(call.name);
  Function *callee = call.callee =
      isPrintf ? getPutf(program) : names.resolve(call);
  if (callee && !constantPurpose.empty()) {
    diagnostics.error(call.range, constantPurpose +
                                      " must be constant, but this is a call");
    return;
  }
  if (callee) {
    call.type = callee->getResultType();
    if (!callee->firstCall)
      callee->firstCall = call.range;
    if (isPrintf) {
      checkPrintf(call);
      return;
    }
    if (callee->isRuntime())
      checkRuntimeCall(call);
    if (isPutf(*callee)) {
      checkPutf(call);
      return;
    }
  }

  size_t count = call.arguments.size();
  if (!callee || count != callee->parameters.size()) {
    if (callee)
      noteCallee(
          diagnostics.error(call.range,
                            quote(call.name) + " takes " +
                                countOf(callee->parameters.size(), "argument") +
                                ", but the call has " + Twine(count)),
          *callee);
    for (ExprPtr &argument : call.arguments)
      if (!isa<StringExpr>(*argument))
        checkExpr(*argument);
    return;
  }

  for (auto [argument, parameter] :
       llvm::zip_equal(call.arguments, callee->parameters))
    if (parameter->sizeExprs.empty() && parameter->sizes.empty())
      checkConverted(*argument, parameter->scalar);
    else
      checkArrayArgument(*callee, *parameter, *argument);
}

void Sema::checkRuntimeCall(const CallExpr &call) {
  auto require = [&](bool isUsed, Feature feature) {
    return !isUsed ||
           language.require(diagnostics, feature, call.range, quote(call.name));
  };
  const Function &callee = *call.callee;
  bool usesFloats = callee.result == Scalar::Float ||
                    llvm::any_of(callee.parameters, [](const auto &parameter) {
                      return parameter->scalar == Scalar::Float;
                    });
  if (require(usesFloats, Feature::Floats) &&
      require(isPutf(callee), Feature::Putf))
    require(callee.name != "getint" && !isPutf(callee), Feature::Library);
}

static void reportWrittenConstant(Diagnostics &diagnostics,
                                  const PlaceExpr &argument,
                                  const Variable &parameter) {
  Message &error = diagnostics.error(
      argument.range, "the constant array " + quote(argument.name) +
                          " is passed to a function that may write to it");
  // The runtime's parameters have no names.
  if (!parameter.name.empty())
    error.note(parameter.nameRange, "it may be written through this parameter");
}

void Sema::checkArrayArgument(const Function &callee, Variable &parameter,
                              Expr &argument) {
  checkExpr(argument);
  Type given = argument.type, wanted = parameter.getType();
  if (given.scalar == Scalar::Invalid || wanted.scalar == Scalar::Invalid)
    return;
  // The runtime takes arrays of any rank. What is computed has no shape yet.
  const auto *place = dyn_cast<PlaceExpr>(&stripParens(argument));
  if (given.scalar != wanted.scalar || !(given.isArray() || given.isTensor) ||
      (place && !callee.isRuntime() &&
       given.sizes.drop_front() != wanted.sizes.drop_front())) {
    noteCallee(
        diagnostics.error(argument.range, "cannot pass " + quote(given) +
                                              " to a parameter of type " +
                                              quote(wanted)),
        callee);
    return;
  }

  if (!place)
    return;
  const PlaceExpr &array = *place;
  if (!parameter.isWritten) {
    // A function that calls itself may yet turn out to write to it.
    if (&callee == function)
      argumentsOf[&parameter].push_back(&array);
  } else if (array.variable->isConst) {
    reportWrittenConstant(diagnostics, array, parameter);
  } else {
    markWritten(*array.variable);
  }
}

/// What writes a parameter writes every array that is passed for it.
void Sema::markWritten(Variable &variable) {
  SmallVector<Variable *> worklist{&variable};
  while (!worklist.empty()) {
    Variable *written = worklist.pop_back_val();
    if (std::exchange(written->isWritten, true))
      continue;
    for (const PlaceExpr *argument : argumentsOf.lookup(written))
      if (argument->variable->isConst)
        reportWrittenConstant(diagnostics, *argument, *written);
      else
        worklist.push_back(argument->variable);
  }
}

namespace {
/// A value that a format prints, or takes a width or a precision from.
struct FormatUse {
  /// Counted from the first argument after the format.
  size_t argument;
  /// Invalid for a conversion that no value of SysY's suits, such as `%s`.
  Scalar type;
};
} // namespace

static llvm::SmallVector<FormatUse> getFormatUses(llvm::StringRef format) {
  llvm::SmallVector<FormatUse> uses;
  size_t next = 0;
  // POSIX lets `2$` follow the `%` or a `*`, to name an argument.
  auto takePosition = [&]() -> std::optional<size_t> {
    llvm::StringRef rest = format;
    unsigned position = 0;
    if (rest.consumeInteger(10, position) || position == 0 ||
        !rest.consume_front("$"))
      return std::nullopt;
    format = rest;
    return position - 1;
  };
  auto use = [&](std::optional<size_t> position, Scalar type) {
    uses.push_back({position ? *position : next++, type});
  };
  format = format.take_until([](char c) { return c == '\0'; });
  while ((format = format.substr(format.find('%'))).consume_front("%")) {
    std::optional<size_t> position = takePosition();
    while ((format = format.ltrim("-+ #0123456789.hl")).consume_front("*"))
      use(takePosition(), Scalar::Int);
    if (format.find_first_of("diuoxXc") == 0)
      use(position, Scalar::Int);
    else if (format.find_first_of("fFeEgGaA") == 0)
      use(position, Scalar::Float);
    else if (!format.starts_with("%"))
      use(position, Scalar::Invalid);
    format = format.substr(1);
  }
  return uses;
}

/// Only `%d` is a conversion, so the values and the format can be held to each
/// other.
void Sema::checkPrintf(CallExpr &call) {
  const auto *format = call.arguments.empty()
                           ? nullptr
                           : dyn_cast<StringExpr>(call.arguments.front().get());
  if (!format) {
    diagnostics.error(call.range,
                      "the first argument of 'printf' must be a string");
    return;
  }
  for (ExprPtr &value : llvm::drop_begin(call.arguments))
    checkInt(*value, "what 'printf' prints");
  size_t numUsed = StringRef(format->bytes).split('\0').first.count("%d");
  size_t numGiven = call.arguments.size() - 1;
  if (numUsed != numGiven)
    diagnostics.error(call.range,
                      "this format prints " + countOf(numUsed, "value") +
                          ", but the call gives " + Twine(numGiven));
  StringRef written = diagnostics.getSource().getText(format->range);
  if (language.isPedantic() && written.count('\\') != written.count("\\n"))
    diagnostics.error(format->range,
                      "the only escape in the format of 'printf' is '\\n' "
                      "[--pedantic]");
}

void Sema::checkPutf(CallExpr &call) {
  const auto *format = call.arguments.empty()
                           ? nullptr
                           : dyn_cast<StringExpr>(call.arguments.front().get());
  if (!format) {
    diagnostics.error(call.range,
                      "the first argument of 'putf' must be a string");
    return;
  }
  auto values = llvm::drop_begin(call.arguments);
  for (ExprPtr &value : values)
    checkScalar(*value);

  size_t numGiven = call.arguments.size() - 1, numUsed = 0;
  bool isSuitable = true;
  SmallVector<FormatUse> uses = getFormatUses(format->bytes);
  for (auto [argument, type] : uses) {
    numUsed = std::max(numUsed, argument + 1);
    isSuitable &= type != Scalar::Invalid;
  }
  if (!isSuitable)
    diagnostics.warning(format->range, "this format has a conversion that is "
                                       "for neither an int nor a float");
  else if (numUsed != numGiven)
    diagnostics.warning(format->range,
                        "this format prints " + countOf(numUsed, "value") +
                            ", but the call gives " + Twine(numGiven));
  for (auto [argument, type] : uses) {
    if (argument >= numGiven || type == Scalar::Invalid)
      continue;
    const Expr &value = *call.arguments[argument + 1];
    if (value.type.scalar != Scalar::Invalid && value.type.scalar != type)
      diagnostics.warning(value.range,
                          "the format expects " + quote(getSpelling(type)) +
                              ", but this is " + quote(value.type));
  }
}
