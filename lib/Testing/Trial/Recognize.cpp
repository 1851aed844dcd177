//===- Recognize.cpp - Telling what a compiler has written ----------------===//
//
// An assembler refuses another machine's code, so most of this only words the
// failure. But RV32's instructions are RV64's too, and would link and then go
// wrong now and then. RV32 gives itself away by saving a return address in 32
// bits, in a file that has no instruction of RV64's alone.
//
//===----------------------------------------------------------------------===//

#include "Testing/Trial/Recognize.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::sysy;

CodeKind sysy::recognizeCode(StringRef code) {
  if (code.starts_with("BC\xC0\xDE"))
    return CodeKind::LLVM;
  for (StringRef line : llvm::split(code, '\n')) {
    auto [word, rest] = llvm::getToken(line, " \t@");
    if (word == "define" && rest.contains('@'))
      return CodeKind::LLVM;
    if (word == "fun" && rest.ltrim().starts_with("@"))
      return CodeKind::Koopa;
  }
  return CodeKind::Assembly;
}

StringRef sysy::describe(CodeKind kind) {
  return kind == CodeKind::LLVM    ? "LLVM IR"
         : kind == CodeKind::Koopa ? "Koopa IR"
                                   : "assembly";
}

Machine sysy::getMachine(StringRef march) {
  return llvm::StringSwitch<Machine>(march)
      .StartsWith("rv32", Machine::RV32)
      .StartsWith("rv64", Machine::RV64)
      .Cases({"aarch64", "armv8-a"}, Machine::AArch64)
      .Default(Machine::Unknown);
}

static bool isNumbered(StringRef operand, StringRef prefix) {
  return operand.consume_front(prefix) && !operand.empty() &&
         llvm::all_of(operand, llvm::isDigit);
}

/// What one instruction or directive shows, by its name and its first operand.
static Machine recognizeLine(StringRef name, StringRef first,
                             StringRef operands) {
  if (name == ".attribute")
    return operands.contains("\"rv32")   ? Machine::RV32
           : operands.contains("\"rv64") ? Machine::RV64
                                         : Machine::Unknown;
  if (name.starts_with("."))
    return name == ".intel_syntax" ? Machine::X86 : Machine::Unknown;
  if (operands.contains("%r") || operands.contains("%e"))
    return Machine::X86;
  if (first.starts_with("$") && !name.ends_with("l"))
    return Machine::MIPS;
  if (isNumbered(first, "w") || name == "stp" || name == "adrp")
    return Machine::AArch64;
  if (isNumbered(first, "r") || first.starts_with("{") || name == "bx")
    return Machine::ARM;
  if (name == "sw" && (first == "ra" || first == "x1"))
    return Machine::RV32;
  return llvm::StringSwitch<Machine>(name)
      .Cases({"ld", "sd", "lwu", "addw", "addiw", "subw", "negw", "sext.w"},
             Machine::RV64)
      .Cases({"mulw", "divw", "divuw", "remw", "remuw"}, Machine::RV64)
      .Cases({"sllw", "slliw", "srlw", "srliw", "sraw", "sraiw"}, Machine::RV64)
      .Cases({"li", "lw", "sw", "mv", "addi"}, Machine::RISCV)
      .Default(Machine::Unknown);
}

Machine sysy::recognizeMachine(StringRef assembly) {
  Machine found = Machine::Unknown;
  for (StringRef line : llvm::split(assembly, '\n')) {
    line = line.split('#').first.split("//").first;
    auto [name, operands] = llvm::getToken(line);
    if (name.ends_with(":"))
      std::tie(name, operands) = llvm::getToken(operands);
    Machine shown =
        recognizeLine(name, llvm::getToken(operands, " \t\r,").first, operands);
    if (shown > Machine::RV32)
      return shown;
    found = std::max(found, shown);
  }
  return found;
}

std::string sysy::describeMismatch(Machine actual, StringRef march) {
  Machine expected = getMachine(march);
  if (actual == Machine::Unknown || actual == expected ||
      (actual == Machine::RISCV && expected != Machine::AArch64))
    return "";
  constexpr StringLiteral kOwnCommand = "--run-with='command {out}'";
  constexpr std::pair<StringRef, StringRef> kNamesAndOptions[] = {
      {},
      {"RISC-V", "--march=rv64gc or --march=rv32im"},
      {"RV32", "--march=rv32im or --course=pku"},
      {"RV64", "--march=rv64gc"},
      {"AArch64", "--march=aarch64"},
      {"32-bit ARM", kOwnCommand},
      {"MIPS", "--run-with='java -jar Mars.jar nc {out}'"},
      {"x86", kOwnCommand}};
  auto [name, option] = kNamesAndOptions[size_t(actual)];
  return llvm::formatv("the compiler wrote {0} assembly, and the machine is "
                       "{1}\nto run it, use {2}",
                       name, march, option);
}
