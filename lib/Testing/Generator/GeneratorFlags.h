//===- GeneratorFlags.h - The options that shape random programs ----------===//

#ifndef SYSY_TESTING_GENERATOR_GENERATORFLAGS_H
#define SYSY_TESTING_GENERATOR_GENERATORFLAGS_H

#include "SysY/Frontend/Frontend.h"
#include "SysY/Testing/Generator.h"
#include "SysY/Testing/Subcommand.h"
#include "Testing/Course/Course.h"
#include "Testing/Generator/Plain/Plain.h"

namespace mlir::sysy {

/// All that decides a random program.
struct Recipe {
  std::string makeProgram() const;
  std::string makeInput() const;
  /// What the program keeps to.
  FrontendOptions getLanguage() const;

  GeneratorOptions options;
  /// For a course, or a few lines: then only the seed and the size count.
  std::optional<PlainOptions> plain;
  Course course;
};

class GeneratorFlags {
public:
  GeneratorFlags(Subcommand &command, StringRef seedDescription);

  llvm::Expected<Recipe> getRecipe() const;

private:
  llvm::cl::opt<uint64_t> seed;
  llvm::cl::opt<unsigned> size;
  llvm::cl::opt<bool> intOnly, beyondC;
  llvm::cl::opt<Focus> focus;
  llvm::cl::opt<bool> sharp, small, tensors;
  llvm::cl::opt<unsigned> lines;
  CourseFlags &courseFlags;
};

} // namespace mlir::sysy

#endif // SYSY_TESTING_GENERATOR_GENERATORFLAGS_H
