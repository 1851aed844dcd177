//===- Options.h - What the command line of sysyc asks for ----------------===//

#ifndef SYSY_DRIVER_OPTIONS_H
#define SYSY_DRIVER_OPTIONS_H

#include "SysY/Driver/Pipeline.h"
#include "SysY/Frontend/Frontend.h"
#include "SysY/Support/Target.h"

#include "llvm/Support/Error.h"

namespace mlir::sysy {

enum class Action : uint8_t {
  Help,
  Version,
  SyntaxOnly,
  PrintAST,
  /// Prints the module on `Options::level`.
  PrintIR,
  PrintLLVMIR,
  PrintAssembly,
  Link,
  Run,
  Interpret,
  Check,
  VerifyPasses,
  ListPasses,
  ProvePasses,
  PrintKoopa,
};

/// The user's say over the pipeline. A pass is given by its name, which stands
/// for every run of it, or by its number in `--list-passes`.
struct PassControl {
  struct Insertion {
    /// A registered pass or pipeline, with any options in braces.
    std::string pass;
    /// The pass that it goes before or after.
    std::string place;
    bool isAfter = true;
  };

  std::vector<std::string> plugins;
  std::vector<Insertion> insertions;
  std::vector<std::string> disabled;
  /// After this pass, only the needed ones run. With "0", only they run at all.
  std::optional<std::string> stopAfter;
  std::vector<std::string> printBefore, printAfter;
  bool printAfterAll = false;
  /// Whose remarks to show; empty for all.
  std::vector<std::string> remarksOf;
};

struct Options {
  Action action = Action::PrintAssembly;
  /// Where the pipeline stops. None if no pass runs.
  std::optional<Level> level = Level::Allocated;
  std::string input;
  /// Empty if the action's result is not to be kept.
  std::string output;
  /// Where the explorer's page goes, if anywhere.
  std::string explore;
  std::optional<Target> target;
  FrontendOptions frontend;
  DiagnosticOptions diagnostics;
  PipelineOptions pipeline;
  bool remarks = false;
  bool statistics = false;
  bool timePasses = false;
  PassControl control = {};
  /// For `Action::ProvePasses`, where the user has given them.
  std::optional<unsigned> unroll = {};
  std::optional<double> timeout = {};
  /// None keeps what a module records.
  std::optional<Target::Tuning> tuning;
  bool threads = false;
  /// For the explorer: the input to time the program on, if any, and what to
  /// show beside it.
  struct Comparison {
    std::string name;
    /// The options of another build. If none, `name` is a file of assembly.
    std::vector<std::string> arguments = {};
  };
  std::string profile = {};
  std::vector<Comparison> comparisons = {};
};

/// `arguments` do not include the program's name.
llvm::Expected<Options> parseOptions(ArrayRef<const char *> arguments);

void printHelp(raw_ostream &os);

} // namespace mlir::sysy

#endif // SYSY_DRIVER_OPTIONS_H
