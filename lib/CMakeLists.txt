# From the bottom up: a library uses only those above it in this list.
add_sysy_library(SysYSupport Support MLIRIR)
add_subdirectory(Toolchain)
add_sysy_library(SysYDialect Dialect/SysY SysYSupport MLIRArithDialect
  MLIRFunctionInterfaces MLIRSCFDialect)
# What TableGen makes of these two is private, so it lies beside include/SysY.
add_subdirectory(Dialect/Lanes ${PROJECT_BINARY_DIR}/include/Lanes)
add_subdirectory(Dialect/RISCV ${PROJECT_BINARY_DIR}/include/RVV)
add_sysy_library(LanesDialect Dialect/Lanes SysYDialect MLIRLLVMDialect)
add_sysy_library(RISCVDialect Dialect/RISCV SysYSupport
  MLIRControlFlowInterfaces MLIRFunctionInterfaces MLIRSideEffectInterfaces)
add_sysy_library(SysYAnalysis Analysis LanesDialect RISCVDialect MLIRAnalysis
  MLIRControlFlowDialect MLIRLLVMDialect MLIRPresburger MLIRSCFDialect)
add_sysy_library(SysYInterpreter Interpreter SysYAnalysis)
add_sysy_library(SysYProver Prover SysYInterpreter SysYToolchain)
add_subdirectory(Frontend)
add_sysy_library(SysYTransforms Transforms SysYAnalysis SysYInterpreter
  MLIRPass MLIRTransformUtils)
add_sysy_library(SysYConversion Conversion SysYTransforms)
add_sysy_library(SysYTarget Target SysYAnalysis MLIRTargetLLVMIRExport
  MLIRBuiltinToLLVMIRTranslation MLIRLLVMToLLVMIRTranslation)
add_sysy_library(SysYKoopa Koopa SysYFrontend SysYInterpreter)
add_subdirectory(Explorer)
add_subdirectory(Driver)
add_sysy_library(SysYTesting Testing SysYDriver)
add_subdirectory(CycleModel)
