//@ check-pass
//@ revisions: next current
//@[next] compile-flags: -Znext-solver
//@ check-run-results: {{ignored}}
