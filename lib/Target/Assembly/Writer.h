//===- Writer.h - Lines of assembly -----------------------------*- C++ -*-===//
//
// What the printers of code, data and debug information share: a way to write a
// line, and the spelling of names.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_TARGET_ASSEMBLY_WRITER_H
#define SYSY_TARGET_ASSEMBLY_WRITER_H

#include "Dialect/RISCV/Words.h"
#include "SysY/Dialect/RISCV/RISCV.h"
#include "SysY/Target/Assembly.h"

#include <map>

namespace mlir::riscv {

/// Text that is written as a string literal.
struct Quoted {
  StringRef text;

  friend raw_ostream &operator<<(raw_ostream &os, Quoted quoted) {
    return (os << '"').write_escaped(quoted.text) << '"';
  }
};

class Writer {
public:
  Writer(ModuleOp module, raw_ostream &os, std::vector<Location> *lineLocations)
      : os(os), lineLocations(lineLocations),
        origin(UnknownLoc::get(module.getContext())),
        wordBytes(wordBytesAt(module)) {
    for (FuncOp func : module.getOps<FuncOp>())
      if (func.getBody().empty() || func.getName() == "main")
        external.insert(func.getName());
    for (GlobalOp global : module.getOps<GlobalOp>())
      sizes[global.getName()] = global.getSize();
  }

  /// The lines that follow come from `loc`.
  void setOrigin(Location loc) { origin = loc; }
  void clearOrigin() { origin = UnknownLoc::get(origin.getContext()); }

  /// Writes an instruction or a directive.
  template <typename... Operands>
  void line(StringRef mnemonic, const Operands &...operands) {
    os << '\t' << mnemonic;
    [[maybe_unused]] StringRef separator = "\t";
    ((os << std::exchange(separator, ", ") << operands), ...);
    endLine();
  }

  void label(const Twine &name) {
    os << name << ':';
    endLine();
  }

  void blankLine() { endLine(); }

  /// A label that no other has.
  std::string makeLabel() { return ".Ltmp" + std::to_string(labelCount++); }

  /// The label of a doubleword that holds `value`, which `printData` defines.
  std::string labelOfConstant(int64_t value) {
    return pool.try_emplace(value, ".Lconstant" + std::to_string(pool.size()))
        .first->second;
  }
  const std::map<int64_t, std::string> &getPool() const { return pool; }

  bool isExternal(StringRef name) const { return external.contains(name); }

  /// Whether `name` is a global, and `offset` is before it or past its end.
  bool isOutside(StringRef name, int64_t offset) const {
    return static_cast<uint64_t>(offset) > sizes.lookup_or(name, UINT64_MAX);
  }

  /// The assembler's name for a symbol. No C name has a dot, so an internal
  /// name is never that of a register or of anything in a library.
  std::string symbol(StringRef name) const {
    return isExternal(name) ? name.str() : (name + ".sy").str();
  }

  int64_t getWordBytes() const { return wordBytes; }
  const char *getAddressDirective() const {
    return wordBytes == kRegisterBytes ? ".8byte" : ".4byte";
  }

private:
  void endLine() {
    os << '\n';
    if (lineLocations)
      lineLocations->push_back(origin);
  }

  raw_ostream &os;
  std::vector<Location> *lineLocations;
  Location origin;
  int64_t wordBytes;
  DenseSet<StringRef> external;
  DenseMap<StringRef, uint64_t> sizes;
  std::map<int64_t, std::string> pool;
  unsigned labelCount = 0;
};

/// A symbol plus a constant.
inline std::string plus(const std::string &symbol, int64_t offset) {
  if (offset == 0)
    return symbol;
  return symbol + (offset > 0 ? "+" : "") + std::to_string(offset);
}

class DebugInfo;

/// `debug` is null without debug information.
LogicalResult printFunction(FuncOp func, Writer &writer, DebugInfo *debug);
void printData(ModuleOp module, Writer &writer);

} // namespace mlir::riscv

#endif // SYSY_TARGET_ASSEMBLY_WRITER_H
