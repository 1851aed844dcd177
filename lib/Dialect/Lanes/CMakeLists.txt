sysy_tablegen(Lanes.td Dialect.h.inc -gen-dialect-decls -dialect=lanes)
sysy_tablegen(Lanes.td Dialect.cpp.inc -gen-dialect-defs -dialect=lanes)
sysy_tablegen(Lanes.td Ops.h.inc -gen-op-decls)
sysy_tablegen(Lanes.td Ops.cpp.inc -gen-op-defs)
