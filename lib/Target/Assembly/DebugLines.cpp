//===- DebugLines.cpp - Tie code to source lines --------------------------===//
//
// The assembler builds the line table from `.file` and `.loc`, and the tables
// for unwinding from the `.cfi` directives.
//
//===----------------------------------------------------------------------===//

#include "DebugInfo.h"

using namespace mlir;
using namespace mlir::riscv;

FileLineColLoc riscv::sourcePositionOf(Location loc) {
  auto range = loc->findInstanceOf<FileLineColRange>();
  if (!range)
    return {};
  return FileLineColLoc::get(range.getFilename(), range.getStartLine(),
                             range.getStartColumn());
}

DebugInfo::DebugInfo(Writer &out) : out(out) { out.label(kCodeBegin); }

void DebugInfo::markLine(FileLineColLoc loc, StringRef flags) {
  auto [file, isNew] = files.try_emplace(loc.getFilename(), files.size() + 1);
  if (isNew) {
    std::string operands;
    llvm::raw_string_ostream(operands)
        << file->second << ' ' << Quoted{loc.getFilename()};
    out.line(".file", operands);
  }
  out.line(".loc", Twine(file->second) + " " + Twine(loc.getLine()) + " " +
                       Twine(loc.getColumn()) + flags);
  markedLine = loc;
}

/// The op after which a debugger can show the parameters, if there is any.
static Operation *findLastOfPrologue(const DebugInfo::Function &function) {
  DenseSet<int64_t> unset;
  for (const Variable &variable : function.variables)
    if (variable.isParameter)
      unset.insert(variable.offset);
  Operation *last = nullptr;
  FuncOp func = function.func;
  for (Operation &op : func.getBody().front()) {
    auto store = dyn_cast<Instruction>(op);
    // A slot is cleared before it gets its parameter.
    bool fillsSlot = store && store.getFormat() == Format::Store &&
                     placeOf(op.getOperands().front()) != kZero &&
                     placeOf(op.getOperands().back()) == kSp;
    if (isa<PrologueOp>(op) ||
        (fillsSlot && unset.erase(*store.getImmediate())))
      last = &op;
  }
  return last;
}

void DebugInfo::beginFunction(FuncOp func) {
  Function &function = functions.emplace_back(Function{func});
  if (ArrayAttr variables = func.getVariablesAttr())
    for (auto attribute : variables.getAsRange<DictionaryAttr>())
      if (std::optional<Variable> variable = Variable::decode(attribute))
        function.variables.push_back(*variable);
  hasScopes = llvm::any_of(function.variables,
                           [](const Variable &v) { return !!v.scope; });
  lastOfPrologue = findLastOfPrologue(function);
  prologueJustEnded = !lastOfPrologue;
  markedLine = {};
  if (FileLineColLoc loc = sourcePositionOf(func.getLoc()))
    markLine(loc);
  out.line(".cfi_startproc");
}

void DebugInfo::markStretch(Position position) {
  std::vector<Stretch> &stretches = functions.back().stretches;
  if (!stretches.empty() && stretches.back().position == position)
    return;
  std::string label = out.makeLabel();
  out.label(label);
  if (!stretches.empty())
    stretches.back().end = label;
  stretches.push_back({position, label, {}});
}

void DebugInfo::beginOp(Operation *op) {
  if (lastOfPrologue) {
    prologueJustEnded = op == lastOfPrologue;
    if (prologueJustEnded)
      lastOfPrologue = nullptr;
    return;
  }
  FileLineColLoc loc = sourcePositionOf(op->getLoc());
  if (!loc)
    return;
  if (hasScopes)
    markStretch({loc.getLine(), loc.getColumn()});
  if (std::exchange(prologueJustEnded, false))
    markLine(loc, " prologue_end");
  else if (!markedLine || markedLine.getLine() != loc.getLine() ||
           markedLine.getFilename() != loc.getFilename())
    markLine(loc);
}

void DebugInfo::endFunction() {
  Function &function = functions.back();
  function.end = out.makeLabel();
  if (!function.stretches.empty())
    function.stretches.back().end = function.end;
  out.label(function.end);
  out.line(".cfi_endproc");
}
