# From the bottom up: a library uses only those above it in this list.
add_sysy_library(SysYSupport Support MLIRIR)
add_sysy_library(SysYToolchain Toolchain SysYSupport)
add_sysy_library(SysYDialect Dialect/SysY SysYSupport MLIRArithDialect
  MLIRFunctionInterfaces)
add_sysy_library(RISCVDialect Dialect/RISCV SysYSupport
  MLIRControlFlowInterfaces MLIRFunctionInterfaces MLIRSideEffectInterfaces)
add_sysy_library(SysYAnalysis Analysis SysYDialect RISCVDialect MLIRAnalysis
  MLIRControlFlowDialect MLIRLLVMDialect MLIRPresburger MLIRSCFDialect)
add_sysy_library(SysYInterpreter Interpreter SysYAnalysis)
add_subdirectory(Frontend)
add_sysy_library(SysYTransforms Transforms SysYAnalysis SysYInterpreter
  MLIRPass MLIRTransformUtils)
add_sysy_library(SysYConversion Conversion SysYTransforms)
add_sysy_library(SysYTarget Target SysYAnalysis MLIRTargetLLVMIRExport
  MLIRBuiltinToLLVMIRTranslation MLIRLLVMToLLVMIRTranslation)
add_sysy_library(SysYExplorer Explorer SysYTarget SysYToolchain SysYFrontend
  MLIRPass)
add_sysy_library(SysYDriver Driver SysYConversion SysYExplorer SysYFrontend
  SysYTarget SysYToolchain MLIRParser)
add_sysy_library(SysYTesting Testing SysYDriver)

# Embedded files and other needs that only one library has.
file(GLOB extras CONFIGURE_DEPENDS */Extra.cmake)
foreach(extra IN LISTS extras)
  include(${extra})
endforeach()
