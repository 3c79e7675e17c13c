// RUN: tool %s | FileCheck %s --check-prefix=YES
// RUN: tool -x %s | FileCheck %s --check-prefix=NO
// YES: _Class(One|Two)
// YES: Use -filter=.* {{.*}}
// NO-NOT: _Class(One|Two)
// NO-NOT: Use -filter=.* {{.*}}
