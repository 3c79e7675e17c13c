//@ revisions: x86 arm
// x86: call void @f
// other: call void @g

// hint: call this twice
