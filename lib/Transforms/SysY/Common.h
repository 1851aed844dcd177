//===- Common.h - What our passes on the sysy level include -----*- C++ -*-===//

#ifndef SYSY_LIB_TRANSFORMS_SYSY_COMMON_H
#define SYSY_LIB_TRANSFORMS_SYSY_COMMON_H

#include "Analysis/Queries.h"
#include "SysY/Support/Report.h"
#include "SysY/Transforms/FunctionPass.h"
#include "SysY/Transforms/SysY/DryRun.h"
#include "SysY/Transforms/SysY/Passes.h"
#include "SysY/Transforms/SysY/Restructure.h"
#include "SysY/Transforms/SysY/SimplifyFunction.h"
#include "SysY/Transforms/Utils/Regions.h"
#include "SysY/Transforms/Utils/Simplify.h"
#include "Transforms/Utils/Building.h"
#include "llvm/ADT/Statistic.h"

#endif // SYSY_LIB_TRANSFORMS_SYSY_COMMON_H
