llgrep(1)

# NAME

llgrep - search LLVM IR, MIR and MLIR the way LLVM reads them

# SYNOPSIS

*llgrep* [_OPTIONS_] _QUERY_ [_PATH_...]

*llgrep* [_OPTIONS_] --suite=_FILE_

# DESCRIPTION

llgrep lists the lines of _.ll_, _.mir_ and _.mlir_ files that match a query. It tells
%tmp1 from %tmp1.i, and code from strings, comments, RUN lines and CHECK lines.
It needs no index and no valid IR.

No _PATH_ means the current directory, and - is standard input. A named file is
always searched. A walk takes regular files that end in .ll or .mir, and
in .mlir if the query names an MLIR operation. It enters no
hidden directory, follows no link and reads no ignore files. Output is in path
order. Options may stand anywhere, are never abbreviated, and end at --.

Bitcode and compressed files are errors without -z. Archives, object files and
MLIR's bytecode are errors without --pre. The message names a command that
prints their text. A program of -z or --pre that is missing or fails is an error
too.

# QUERIES

A query is one argument, made of _field_:_value_ terms. Without a field, a term
is refs: if it starts with % or @, and otherwise full:.

*refs:*_name_
	That whole IR name in code, however it is quoted or escaped. Without a sigil,
	any sigil matches. The label x: is %x. MLIR also has ^blocks and #aliases.

*defs:*_name_
	Its definition.

*uses:*_name_
	A reference that is not a definition.

*full:*_word_
	That word anywhere, in either case.

*code:*_tokens_
	Those whole tokens in code, on one line.

*ir:*_tokens_
	The same in IR only: a .ll file, or the module that a MIR file holds.

*mir:*_tokens_
	The same in MIR's machine functions only.

*inst:*_opcode_ or "_pattern_"
	Those instructions. A pattern is IR or MIR with parts left out: \_ is any
	opcode, operand or type, ... any run of operands, %a a variable, C1 a
	constant, and (_pattern_) the result of another instruction. A dotted name,
	such as arith.addi or linalg.\*, is an operation of MLIR, in its custom or its
	generic form; IN _name_ after the pattern asks that it be nested in another.
	A bar separates alternatives, NOT rules out a word, an operand or an attachment,
	WHERE adds a condition such as pow2(C + 1), and pick(_part_) makes that part the
	whole match. A pattern may also be a declare or a define.

*attr:*_attribute_
	A define, declare or call with that function attribute, also through #N.

*check:*_text_
	That text in a FileCheck directive whose prefix a RUN line enables.

*run:*_text_
	That text in a RUN command. Continued lines count as one. As in check:, the
	text may not touch another name character, leading dashes aside.

*comment:*_word_
	That word, in either case, in any other comment.

*unused:*_name_
	A definition that its function or module never uses.

*dead:*_prefix_
	A directive with that prefix, which no RUN line enables.

*lint:*_rule_
	A finding of that rule, or with \* of any: typo, dead-prefix, unused-prefix,
	unchecked-function, tmp-clash, undefined-attributes, redefined-variable,
	undefined-variable, leaked-variable, bare-regex, bad-pattern, no-filecheck,
	unverified and unused-allow. A comment *llgrep: allow* _rule_ silences the next
	line, and *llgrep: allow-file* _rule_ the file.

*pass:*_name_
	In a compiler log, the banner of that pass.

*path:*_text_
	Files whose path has that text, or matches that glob.

A value is plain text, in which \* and ? stand for name characters; a "phrase",
in which blanks match any run of blanks; or a /PCRE2 regex/, which in a name
field must match the whole name.

The operators, tightest first, are NOT, AND (or a space) and OR; parentheses
group. They are evaluated per file, and the rows are the lines of the terms that
made the query true. func(_Q_) evaluates _Q_ per function, with its CHECK lines,
line(_Q_) per line, and dump(_Q_) per dump of a log. has(_Q_) holds when _Q_ does, and gives no rows.

# OPTIONS

A run does one thing: a search, an edit, --files, a gate or a suite. An option
that does not go with it is an error, whose message says what it does go with.
Options that shape rows are accepted with --files and with an edit, as are those
that affect matching with --files; a note says that they have no effect.

## Query

*-e*, *--query*=_QUERY_
	Search for _QUERY_, which may start with a dash. Several are joined by OR.

*-f*, *--file*=_FILE_
	Search for the query on each line of _FILE_ (- for standard input), joined by OR.

*--like*=_FILE_
	Search for code like that in _FILE_ (- for standard input), of any type. It
	holds IR, MIR or MLIR as it is pasted: a function, some instructions, the
	output of Alive2, a diff or CHECK lines. The header shows the inst: query that
	it became. If nothing matches, notes show that query and the largest part of it
	that does occur.

*-i*, *--ignore-case*
	Ignore ASCII case in every term.

*--case-sensitive*
	Respect case in every term.

*--with-checks*
	Let inst: and the fields of names and tokens also see the code in live directives.

*-D*, *--define*=_NAME_=_TEXT_
	Give a substitution that lit's configuration defines, as a DEFINE: line would.
	A _NAME_ without % also stands for %_NAME_. A baseline records it.

## Files

*-t*, *--type*=ll|mir|mlir
	Take the files with this ending in place of .ll and .mir. It may be repeated.
	Without it, a query that names an MLIR operation also takes .mlir.

*--lit*
	Also take every text file that has a RUN line, in any language, except for
	.patch, .diff and .rej files.

*--include*=_GLOB_
	Take these files, whatever their endings. It wins over -t and --lit.

*--exclude*=_GLOB_
	Skip these files and directories.

*-g*, *--glob*=_GLOB_
	Include, or with a leading ! exclude.

*--hidden*
	Enter hidden directories.

*--follow*
	Follow symbolic links.

*--files-from*=_FILE_
	Search the files that _FILE_ (- for standard input) lists, filtered as in a
	walk. The list is NUL-separated if it has a NUL.

*--files*
	Print the files that would be searched. It takes no query.

*--lang*=ll|mir|mlir
	Read every file as this language. It does not change which files are taken.

*--stdin-name*=_PATH_
	Search standard input as if it were the file _PATH_, which need not exist and
	is never read or written. With it, no _PATH_ operand means -.

*-z*, *--search-zip*
	Also take .bc files, and the walked endings with .gz, .xz, .zst or .bz2 after
	them. A file whose first bytes show that it is packed is streamed through the
	system's program: for bitcode llvm-dis, or else the newest llvm-dis-_N_ on PATH.
	Such a file is never edited.

*--pre*=_COMMAND_
	Search what _COMMAND_ prints when it has the file on its standard input. It is
	split as a line of a suite is, and runs without a shell, in place of the
	programs of -z. It does not go with an edit, a suite or --added-in.

*--index*
	Keep an index of the directories under $XDG\_CACHE\_HOME/llgrep (else
	~/.cache/llgrep), and read only the files that may match. It is made and
	refreshed on the way, and never changes a result. With -z, a file that cannot
	match is not unpacked. With --pre, no index is used.

## Output

*--format*=_FORMAT_
	One of listing (the default), grep (path:line:text), vimgrep
	(path:line:column:text for each match), json (JSON Lines), github (Actions
	annotations), diagnostic (as clang prints warnings), sarif (SARIF 2.1.0) and
	names (each distinct match with its count).

*-l*, *--files-with-matches*
	Print only the paths that match.

*-c*, *--count*
	Print only the number of rows in each file that has any.

*-q*, *--quiet*
	Print nothing, and stop at the first match.

*-H*, *--with-filename*
	Name the file, even if there is only one.

*--no-filename*
	Never name the file.

*--compact*
	Omit blank lines, and turn each run of blanks into one space.

*--width*=_W_
	Cut lines to _W_ characters, 20 or more, keeping the matches in view.

*-A*, *--after-context*=_N_
	Show _N_ lines after each row.

*-B*, *--before-context*=_N_
	Show _N_ lines before each row.

*-C*, *--context*=_N_
	Show _N_ lines around each row.

*-p*, *--show-function*
	Show the first line of the enclosing function.

*-W*, *--function-context*
	Show the whole function around each row.

*--transitions*
	In a log of -print-after-all or the like, print for each function only the
	dumps in which the query starts (+) or stops (-) to hold.

*-m*, *--max-count*=_N_
	List at most _N_ rows of each file.

*-0*, *--null*
	Put NUL after each path, in place of the newline or colon.

*--color*=auto|always|never
	When to use colour. auto means on a terminal, unless NO\_COLOR is set or TERM
	is dumb.

## Gates

A gate needs a _PATH_, --files-from or a change. Searching no file is an error.

*--check*=_GOLDEN_
	Pass if the output equals the file, line ends and encoding aside. Otherwise
	print a diff.

*--ratchet*=_BASELINE_
	Pass if no file has more rows than the baseline allows.

*--forbid*
	Pass if nothing matches.

*--lint*[=_RULES_]
	Pass if the rules find nothing. _RULES_ is a list with commas, in which *all*
	stands for every rule and a leading - takes one out. Without it, the first six
	rules run, as they did in release 2.0.0. It takes no query, needs no _PATH_,
	prints diagnostics, and ends with a count for each rule.

*--suite*=_FILE_
	Pass if every gate in _FILE_ passes. Each line holds the arguments of one,
	quoted as in a shell, with paths relative to _FILE_.

*--update*
	Rewrite the goldens and baselines that differ, each by an atomic rename.

## Changes

*--since*=_REV_
	Keep only the matches that are new since the merge base of _REV_ and HEAD.
	Edits, moves and renames bring none. Untracked files are new, and so is an
	ignored file that is given as a _PATH_. It does not go with --check, --ratchet
	or --update.

*--staged*
	The same for what is staged, against HEAD unless --since is given. In a merge,
	a match is new only if no parent has it.

*--rev*=_REV_
	Search the files of a commit, without a checkout. With --since, judge the
	history between the two.

*--added-in*=_PATCH_
	Keep only the lines that a unified diff (- for standard input) adds. It goes
	with a search, with --forbid, or with the --forbid lines of a suite.

## Edits

Each of the first four prints a unified diff and changes nothing. The status is
0 if there are edits, 1 if there are none, and 2 after an error or a refusal.

*--replace*=_TEXT_
	Put _TEXT_ in place of each match that gives a row. $0 is the match, $1 or
	${name} a group or what a wildcard took, and $$ a dollar. With inst:, it
	replaces the picked part, a bare opcode, or all from the opcode to the last
	operand; ${x}, ${x.type} and ${flags} are then parts of the instruction.

*--rename*=_NEW_
	Rename the symbols that a name term selects, in their scope and in the checks.

*--delete*
	Remove each selected instruction, declaration, global, attribute group,
	directive or RUN command, with its lines. A value that is still used stays.

*--fix*
	Apply the fixes of lint: findings, and list those that have none.

*--write*
	Edit the files, each by an atomic rename, and print a summary.

## Other

*-j*, *--threads*=_N_
	Use _N_ threads. The default, or 0, is one for each processor.

*--stats*
	Print files, bytes, rows and time on standard error. With lint rules, also say
	how many tests could not be fully judged, and what to give *-D*.

*--no-prefilter*
	Lex and test everything. It is slower, and gives the same result.

*--piece-size*=_N_
	Search large files and streams in pieces of about _N_ bytes. It changes no result.

*--completions*=bash|zsh|fish
	Print a completion script.

*-h*
	Print a short help.

*--help*
	Print all fields and options.

*-V*, *--version*
	Print the version.

## From grep and ripgrep

These work too: --regexp, --exclude-dir, -R (--dereference-recursive), --json,
\--vimgrep, --silent, -Z and --colour. These change nothing: -n, -r, -w, -a,
their long names, and --no-ignore. Others, such as -v, -o, -E, -F, -P, -s and -L,
are refused with what to use instead.

# EXIT STATUS

0 for a match, or a gate that passes. 1 for no match, or a gate that fails. 2
after any error, also after matches.

# EXAMPLES

```
llgrep %tmp1 test.ll
llgrep 'uses:@llvm.memcpy.*' llvm/test
llgrep 'inst:"select (icmp %a, %b), %a, %b"'
llgrep 'func(code:freeze code:select)'
llgrep 'inst:"arith.addf (arith.mulf), _"' mlir/test
llgrep -z --index '@llvm.fshl.*' bitcode
llgrep --lint=all --lit clang/test
llgrep --rename='%i$1' 'refs:/%tmp(\\d+)/' test.ll
opt -O2 -print-after-all f.ll 2>&1 | llgrep --transitions inst:select -
llgrep --since=origin/main --forbid ir:undef llvm/test
```

# SEE ALSO

grep(1), FileCheck(1), lit(1). The full manual is the Markdown pages in _docs_ in
the source, which the Debian package puts in _/usr/share/doc/llgrep_.
