//===- Compilers.cpp - The shell command that compiles a program ----------===//
//
// GCC and Clang compile SysY as C++, where a `const int` is a constant: with
// the names that `sysy-test cxx` gives, and a prelude that declares the
// runtime. No peer fuses multiply-adds, and those at -O3 see the whole program,
// as a SysY compiler does.
//
//===----------------------------------------------------------------------===//

#include "SysY/Testing/Compilers.h"
#include "SysY/Toolchain/Toolchain.h"
#include "Testing/Trial/Recognize.h"
#include "Testing/Trial/Shell.h"
#include "Testing/Trial/Trial.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::sysy;

namespace {
struct Peer {
  StringRef name;
  Tool tool;
  StringRef optimisation, languageFlags;
  /// For Clang's second run, which optimises.
  StringRef optimiserFlags = "";
};
} // namespace

constexpr Peer kPeers[] = {
    {"gcc-O0", Tool::Gxx, "-O0", "-fwrapv"},
    {"gcc-O2", Tool::Gxx, "-O2", ""},
    {"gcc-O3", Tool::Gxx, "-O3 -funroll-loops -fwhole-program", ""},
    {"clang-O0", Tool::Clang, "-O0", "-fwrapv"},
    {"clang-O3", Tool::Clang, "-O3", ""},
    {"clang-O3-wrapv", Tool::Clang, "-O3", "-fwrapv"},
    {"polly", Tool::Clang, "-O3", "", "-mllvm -polly"},
    {"gcc-x4", Tool::Gxx,
     "-O3 -funroll-loops -fwhole-program -ftree-parallelize-loops=4", ""},
    {"polly-x4", Tool::Clang, "-O3", "",
     "-mllvm -polly -mllvm -polly-parallel"},
};

static llvm::Expected<std::string>
getPeerCommand(const Peer &peer, bool is32Bit, StringRef languageFlag) {
  llvm::Expected<std::string> tool = findTool(peer.tool);
  if (!tool)
    return tool.takeError();
  llvm::Expected<std::string> prelude = findResource("prelude.h");
  if (!prelude)
    return prelude.takeError();
  std::string compiler =
      quoteForShell(*tool) + " " + peer.optimisation.str() +
      " -march={march} -mcmodel=medany -fno-pie -ffp-contract=off" +
      (is32Bit ? " -mabi=ilp32 -fno-stack-protector" : "");
  std::string language = " " + peer.languageFlags.str() +
                         " -w -fno-exceptions -fno-operator-names -include " +
                         quoteForShell(*prelude) + " -x c++";
  std::string source = quoteForShell(getBinaryFolder() + "/sysy-test") +
                       " cxx" + languageFlag.str() + " {src} | ";
  if (peer.tool == Tool::Gxx)
    return source + compiler + language +
           " -fsingle-precision-constant -fpermissive -S - -o {out}";

  llvm::Expected<std::string> opt = findTool(Tool::Opt);
  if (!opt)
    return opt.takeError();
  compiler +=
      is32Bit ? " --target=riscv32-linux-gnu" : " --target=riscv64-linux-gnu";
  // The GNU assembler does not know all the extensions in Clang's attributes.
  return source + compiler + language +
         " -Wno-c++11-narrowing -Wno-parentheses -fbracket-depth=4096"
         " -Xclang -cl-single-precision-constant -Xclang -disable-llvm-passes"
         " -emit-llvm -c - -o - | " +
         quoteForShell(*opt) +
         " -passes=internalize -internalize-public-api-list=main | " +
         compiler + " " + peer.optimiserFlags.str() +
         " -fno-addrsig -x ir -S - -o - | grep -v '^\\s*\\.attribute' > {out}";
}

static const Peer *findPeer(StringRef name) {
  const Peer *peer = llvm::find_if(
      kPeers, [&](const Peer &each) { return each.name == name; });
  return peer == std::end(kPeers) ? nullptr : peer;
}

bool sysy::isCompilerName(StringRef compiler) {
  return compiler == "sysyc" || findPeer(compiler);
}

static std::string getOwnCompiler(const Platform &platform,
                                  const Course &course) {
  StringRef form = course.emits == CodeKind::Koopa  ? " --emit=koopa"
                   : course.emits == CodeKind::LLVM ? " --emit=llvm-ir"
                                                    : "";
  return quoteForShell(getBinaryFolder() + "/sysyc") +
         course.getLanguageFlag() + form.str() +
         (platform.threads ? " --threads" : "") +
         " -march={march} {src} -o {out}";
}

llvm::Expected<std::string> sysy::resolveCompiler(StringRef compiler) {
  return getCompilerCommand({.compiler = compiler.str()});
}

llvm::Expected<std::string>
sysy::getCompilerCommand(const RunnerOptions &options) {
  const Course course = options.course ? *options.course : Course();
  StringRef compiler = options.compiler;
  const Machine machine = getMachine(options.platform.march);
  if (machine == Machine::AArch64 && isCompilerName(compiler))
    return makeError(
        "'" + compiler +
        "' writes RISC-V; for aarch64, name your own with '--compiler'");
  if (compiler == "sysyc")
    return getOwnCompiler(options.platform, course);
  if (const Peer *peer = findPeer(compiler))
    return getPeerCommand(*peer, machine == Machine::RV32,
                          course.getLanguageFlag());
  if ((compiler.contains("{src}") || !course.reads.empty()) &&
      (compiler.contains("{out}") || !course.writes.empty()))
    return compiler.str();
  return makeError(
      "the compiler '" + compiler +
      "' must be a command with {src} and {out}, as in 'mycc {src} -o {out}', "
      "or one of: sysyc, " +
      llvm::join(llvm::map_range(kPeers, std::mem_fn(&Peer::name)), ", ") +
      "; one with fixed names for its files needs 'reads' and 'writes'");
}

std::string sysy::expandCommand(StringRef command, StringRef source,
                                StringRef output, StringRef march) {
  return fillPlaceholders(
      command, {{"{src}", source}, {"{out}", output}, {"{march}", march}});
}
