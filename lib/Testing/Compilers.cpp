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
};

static llvm::Expected<std::string> getPeerCommand(const Peer &peer) {
  llvm::Expected<std::string> tool = findTool(peer.tool);
  if (!tool)
    return tool.takeError();
  llvm::Expected<std::string> prelude = findResource("prelude.h");
  if (!prelude)
    return prelude.takeError();
  std::string compiler =
      quoteForShell(*tool) + " " + peer.optimisation.str() +
      " -march={march} -mcmodel=medany -fno-pie -ffp-contract=off";
  std::string language = " " + peer.languageFlags.str() +
                         " -w -fno-exceptions -fno-operator-names -include " +
                         quoteForShell(*prelude) + " -x c++";
  std::string source =
      quoteForShell(getBinaryFolder() + "/sysy-test") + " cxx {src} | ";
  if (peer.tool == Tool::Gxx)
    return source + compiler + language +
           " -fsingle-precision-constant -fpermissive -S - -o {out}";

  llvm::Expected<std::string> opt = findTool(Tool::Opt);
  if (!opt)
    return opt.takeError();
  compiler += " --target=riscv64-linux-gnu";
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

llvm::Expected<std::string> sysy::resolveCompiler(StringRef compiler) {
  if (compiler == "sysyc")
    return quoteForShell(getBinaryFolder() + "/sysyc") +
           " -march={march} {src} -o {out}";
  for (const Peer &peer : kPeers)
    if (peer.name == compiler)
      return getPeerCommand(peer);
  if (compiler.contains("{src}") && compiler.contains("{out}"))
    return compiler.str();
  return makeError(
      "the compiler '" + compiler +
      "' must be a command with {src} and {out}, as in 'mycc {src} -o {out}', "
      "or one of: sysyc, " +
      llvm::join(llvm::map_range(kPeers, std::mem_fn(&Peer::name)), ", "));
}

std::string sysy::expandCommand(StringRef command, StringRef source,
                                StringRef output, StringRef march) {
  std::string expanded;
  std::string openQuote;
  auto fill = [&](StringRef placeholder, StringRef value) {
    if (!command.consume_front(placeholder))
      return false;
    // Step outside the user's quotes, if any, for the length of our own.
    std::string word = quoteForShell(value);
    expanded += word == value ? word : openQuote + word + openQuote;
    return true;
  };
  while (!command.empty()) {
    if (fill("{src}", source) || fill("{out}", output) ||
        fill("{march}", march))
      continue;
    bool isEscape = command.front() == '\\' && openQuote != "'";
    StringRef next = command.take_front(isEscape ? 2 : 1);
    if (next == openQuote)
      openQuote.clear();
    else if (openQuote.empty() && (next == "'" || next == "\""))
      openQuote = next;
    expanded += next;
    command = command.drop_front(next.size());
  }
  return expanded;
}
