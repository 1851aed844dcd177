//===- Listing.h - A hot block as lines of assembly -------------*- C++ -*-===//

#ifndef SYSY_LIB_TESTING_BENCH_LISTING_H
#define SYSY_LIB_TESTING_BENCH_LISTING_H

#include "Testing/Bench/SavedRun.h"
#include "Toolchain/Profile.h"

namespace mlir::sysy {

/// The assembly of a program that has been profiled.
class ProfiledListing {
public:
  ProfiledListing(StringRef assembly, Profile profile);

  /// The function that holds `block`, or nothing if it lies in a library.
  std::string findFunction(const HotBlock &block) const;

  /// Its label, then each instruction with its cycles in one run, and with its
  /// line of the source if the assembly tells.
  std::string format(const HotBlock &block) const;

private:
  SmallVector<size_t> getLines(const HotBlock &block) const;
  std::string findLabel(size_t line, bool isFunction) const;

  SmallVector<StringRef> lines;
  std::vector<unsigned> sourceLines;
  Profile profile;
};

} // namespace mlir::sysy

#endif // SYSY_LIB_TESTING_BENCH_LISTING_H
