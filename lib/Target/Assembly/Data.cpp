//===- Data.cpp - Print the globals ---------------------------------------===//
//
// Zeros take no room: not in the assembly, and where there are many, not in the
// executable either. An array such as `int a[30000000] = {1}` goes into .bss,
// and a few instructions that run before `main` store its other elements.
//
//===----------------------------------------------------------------------===//

#include "SysY/Dialect/SysY/Initializer.h"
#include "SysY/Dialect/SysY/SysYOps.h"
#include "SysY/Support/Target.h"
#include "Writer.h"

using namespace mlir;
using namespace mlir::riscv;

/// The linker reaches small data from `gp`, in one instruction instead of two.
constexpr int64_t kMaxSmallData = 1024;
/// A global with this many bytes of zeros is filled in at start-up, if its
/// entries in the table for that are the smaller part.
constexpr int64_t kManyZeros = 1 << 16, kTableEntryBytes = 16;

namespace {
struct LateElement {
  std::string address;
  int32_t bits;
};
} // namespace

// The GNU assembler gives `.sbss` and `.sdata` no flags unless it is told them.
static void startSection(GlobalOp global, bool isZero, Writer &out) {
  bool isSmall = global.getSize() <= kMaxSmallData;
  if (isZero)
    out.line(".section", isSmall ? ".sbss" : ".bss", Quoted{"aw"}, "@nobits");
  else if (global.getConstant())
    out.line(".section", ".rodata");
  else
    out.line(".section", isSmall ? ".sdata" : ".data", Quoted{"aw"});
}

static void printGlobal(GlobalOp global, Writer &out,
                        std::vector<LateElement> &late) {
  std::string name = out.symbol(global.getName());
  auto size = static_cast<int64_t>(global.getSize());
  auto text = dyn_cast_if_present<StringAttr>(global.getValueAttr());
  std::vector<sysy::InitialElement> elements =
      sysy::readInitializer(global.getValueAttr());
  // The courses' runtime for RV32 runs nothing before `main`.
  if (size - std::ssize(elements) * kTableEntryBytes >= kManyZeros &&
      !sysy::Target::of(global).is32Bit())
    for (auto [offset, bits] : std::exchange(elements, {}))
      late.push_back({plus(name, offset * sysy::RefType::kElementBytes), bits});

  out.blankLine();
  out.setOrigin(global.getLoc());
  startSection(global, !text && elements.empty(), out);
  out.line(".balign", global.getAlignment());
  out.line(".type", name, "@object");
  out.line(".size", name, size);
  out.label(name);
  int64_t printed = 0;
  auto skipTo = [&](int64_t offset) {
    if (offset > printed)
      out.line(".zero", offset - printed);
  };
  if (text) {
    out.line(".ascii", Quoted{text});
    printed = static_cast<int64_t>(text.size());
  }
  for (auto [offset, bits] : elements) {
    skipTo(offset * sysy::RefType::kElementBytes);
    out.line(".word", bits);
    printed = (offset + 1) * sysy::RefType::kElementBytes;
  }
  skipTo(size);

  if (DictionaryAttr aliases = global.getAliasesAttr())
    for (NamedAttribute alias : aliases)
      out.line(
          ".set", out.symbol(alias.getName()),
          plus(name, static_cast<int64_t>(cast<IntegerAttr>(alias.getValue())
                                              .getValue()
                                              .getZExtValue())));
  out.clearOrigin();
}

static void printLateElements(ArrayRef<LateElement> late, Writer &out) {
  out.blankLine();
  out.line(".section", ".data.rel.ro", Quoted{"aw"});
  out.line(".balign", kRegisterBytes);
  out.label(".Lelements");
  for (const LateElement &element : late)
    out.line(".dword", element.address, element.bits);
  out.label(".Lelements.end");

  out.line(".section", ".init_array", Quoted{"aw"});
  out.line(".balign", kRegisterBytes);
  out.line(".dword", ".Lfill");

  out.line(".text");
  out.label(".Lfill");
  out.line("lla", "a0", ".Lelements");
  out.line("lla", "a1", ".Lelements.end");
  out.label(".Lfill.next");
  out.line("ld", "a2", "0(a0)");
  out.line("lw", "a3", "8(a0)");
  out.line("sw", "a3", "0(a2)");
  out.line("addi", "a0", "a0", kTableEntryBytes);
  out.line("bne", "a0", "a1", ".Lfill.next");
  out.line("ret");
}

static void printPool(Writer &out) {
  if (out.getPool().empty())
    return;
  out.blankLine();
  out.line(".section", ".srodata", Quoted{"a"});
  out.line(".balign", kRegisterBytes);
  for (const auto &[value, label] : out.getPool()) {
    out.label(label);
    out.line(".dword", value);
  }
}

void riscv::printData(ModuleOp module, Writer &writer) {
  printPool(writer);
  std::vector<LateElement> late;
  for (GlobalOp global : module.getOps<GlobalOp>())
    printGlobal(global, writer, late);
  if (!late.empty())
    printLateElements(late, writer);
}
