//===- Names.cpp - What each name stands for ------------------------------===//

#include "Names.h"

#include "../Wording.h"

#include "llvm/ADT/StringSwitch.h"

using namespace mlir::sysy;
using namespace mlir::sysy::ast;
using llvm::StringRef;

/// A misspelling is compared with only this many of the nearest names.
static constexpr size_t kMaxSpellingCandidates = 2000;

Names::Names(const Program &program, Diagnostics &diagnostics)
    : program(program), diagnostics(diagnostics) {
  for (const std::unique_ptr<Function> &function : program.runtime)
    functions[function->name] = function.get();
}

void Names::leaveScope() {
  for (; bindings.size() > scopeStarts.back(); bindings.pop_back()) {
    const Binding &binding = bindings.back();
    if (binding.hidden)
      visible[binding.variable->name] = *binding.hidden;
    else
      visible.erase(binding.variable->name);
  }
  scopeStarts.pop_back();
}

void Names::reportRedefinition(StringRef name, SourceRange again,
                               SourceRange first) {
  diagnostics.error(again, "redefinition of " + quote(name))
      .note(first, "the earlier definition is here");
}

const Function *Names::findDefinition(StringRef name) const {
  const Function *function = functions.lookup(name);
  return function && !function->isRuntime() ? function : nullptr;
}

void Names::declare(Variable &variable) {
  uint32_t index = bindings.size();
  auto [entry, isNew] = visible.try_emplace(variable.name, index);
  std::optional<uint32_t> hidden;
  if (!isNew)
    hidden = std::exchange(entry->second, index);
  bindings.push_back({&variable, hidden});

  variable.sharesName = hidden.has_value();
  if (variable.storage != Variable::Storage::Global)
    if (Variable *other =
            std::exchange(functionLocals[variable.name], &variable))
      other->sharesName = variable.sharesName = true;

  if (hidden && *hidden >= scopeStarts.back())
    reportRedefinition(variable.name, variable.nameRange,
                       bindings[*hidden].variable->nameRange);
  else if (variable.storage == Variable::Storage::Global)
    if (const Function *function = findDefinition(variable.name))
      reportRedefinition(variable.name, variable.nameRange,
                         function->nameRange);
}

void Names::declare(Function &function) {
  if (const Function *earlier = findDefinition(function.name))
    reportRedefinition(function.name, function.nameRange, earlier->nameRange);
  else if (auto global = visible.find(function.name); global != visible.end())
    reportRedefinition(function.name, function.nameRange,
                       bindings[global->second].variable->nameRange);
  functions[function.name] = &function;
  functionLocals.clear();
}

bool Names::reportLaterDefinition(StringRef name, SourceRange use) {
  auto reportIfMatching = [&](const auto &definition) {
    if (definition.name != name || definition.nameRange.begin < use.begin)
      return false;
    diagnostics.error(use, quote(name) + " is used before it is defined")
        .note(definition.nameRange, "move this definition above the use");
    return true;
  };
  return llvm::any_of(program.items, [&](const StmtPtr &item) {
    if (const auto *function = dyn_cast<Function>(item.get()))
      return reportIfMatching(*function);
    return llvm::any_of(
        cast<Declaration>(*item).variables,
        [&](const auto &variable) { return reportIfMatching(*variable); });
  });
}

/// What SysY has in the place of a name from C's library.
static StringRef getAdviceForC(StringRef name) {
  return llvm::StringSwitch<StringRef>(name)
      .Case("printf",
            "print with 'putf', 'putint' or 'putch', or pass '--std=printf'")
      .Case("puts", "print with 'putf', 'putint' or 'putch'")
      .Case("putchar", "print a character with 'putch'")
      .Case("getchar", "read a character with 'getch'")
      .Case("scanf", "read with 'getint', 'getfloat' or 'getch'")
      .Cases({"malloc", "calloc"}, "every array has a constant size")
      .Cases({"memset", "memcpy"}, "fill or copy an array with a loop")
      .Case("sizeof", "an int and a float each have 4 bytes")
      .Case("exit", "a program ends by returning from 'main'")
      .Case("true", "write 1")
      .Case("false", "write 0")
      .Default("");
}

static void reportUndeclared(Diagnostics &diagnostics, StringRef kind,
                             StringRef name, SourceRange use, StringRef guess,
                             std::optional<SourceRange> definition) {
  if (StringRef advice = getAdviceForC(name); !advice.empty()) {
    diagnostics.error(use, "SysY has no " + quote(name) + "; " + advice);
    return;
  }
  std::string text = ("use of undeclared " + kind + " " + quote(name)).str();
  if (guess.empty()) {
    diagnostics.error(use, text);
    return;
  }
  Message &error =
      diagnostics.error(use, text + "; did you mean " + quote(guess) + "?")
          .fix(use, guess);
  if (definition)
    error.note(*definition, quote(guess) + " is declared here");
}

static SourceRange getNameRange(const Expr &expr, StringRef name) {
  return {expr.range.begin, uint32_t(expr.range.begin + name.size())};
}

Variable *Names::resolve(const PlaceExpr &place) {
  StringRef name = place.name;
  if (auto found = visible.find(name); found != visible.end())
    return bindings[found->second].variable;

  SourceRange use = getNameRange(place, name);
  if (diagnostics.isFull() || program.unreadNames.contains(name) ||
      reportLaterDefinition(name, use))
    return nullptr;
  if (functions.contains(name)) {
    diagnostics.error(use, quote(name) + " is a function, not a variable; "
                                         "call it with parentheses");
    return nullptr;
  }
  SpellingGuess guess(name);
  std::optional<SourceRange> definition;
  for (const Binding &binding :
       llvm::reverse(ArrayRef(bindings).take_back(kMaxSpellingCandidates)))
    if (guess.consider(binding.variable->name))
      definition = binding.variable->nameRange;
  // With a semicolon after it, a misspelt one of these is a good statement.
  for (StringRef keyword : {"break", "continue", "return"})
    if (guess.consider(keyword))
      definition.reset();
  reportUndeclared(diagnostics, "name", name, use, guess.getBest(), definition);
  return nullptr;
}

Function *Names::resolve(const CallExpr &call) {
  StringRef name = call.name;
  if (Function *function = functions.lookup(name))
    return function;

  SourceRange use = getNameRange(call, name);
  if (diagnostics.isFull() || program.unreadNames.contains(name) ||
      reportLaterDefinition(name, use))
    return nullptr;
  if (auto found = visible.find(name); found != visible.end()) {
    diagnostics.error(use, quote(name) + " is a variable, not a function")
        .note(bindings[found->second].variable->nameRange,
              "it is declared here");
    return nullptr;
  }
  SpellingGuess guess(name);
  std::optional<SourceRange> definition;
  for (auto [candidate, function] :
       llvm::reverse(functions.getArrayRef().take_back(kMaxSpellingCandidates)))
    if (guess.consider(candidate))
      definition = function->isRuntime() ? std::nullopt
                                         : std::optional(function->nameRange);
  if (guess.consider("return"))
    definition.reset();
  reportUndeclared(diagnostics, "function", name, use, guess.getBest(),
                   definition);
  return nullptr;
}
