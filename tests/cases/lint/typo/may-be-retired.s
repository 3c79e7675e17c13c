# RUN: tool %s | FileCheck %s --check-prefixes=CHECK,HEXLE,CHECK-dealloc,r43,CFI-DIAG
# HEXLE: a
# HEXBE-NEXT: a
# CHECK-dealloc: b
# CHECK-realloc: b
# r43: c
# r34: c
# CFI-DIAG: d
# CHECK-DIAG: d
# CHECK: e
# HCHECK-DAG: f
# HCHECK-DAG: g
# HCHECK-DAG: h
