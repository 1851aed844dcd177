sysy_tablegen(Vectors.td Interface.h.inc -gen-op-interface-decls)
sysy_tablegen(Vectors.td Interface.cpp.inc -gen-op-interface-defs)
sysy_tablegen(Vectors.td Ops.h.inc -gen-op-decls)
sysy_tablegen(Vectors.td Ops.cpp.inc -gen-op-defs)
