llgrep(1)

# NAME

llgrep - search, lint and edit LLVM IR, MIR and MLIR

# SYNOPSIS

*llgrep* [_OPTIONS_] _QUERY_ [_PATH_...]

*llgrep* [_OPTIONS_] --lint[=_RULES_] [_PATH_...]

*llgrep* [_OPTIONS_] --suite=_FILE_

# DESCRIPTION

llgrep lists the lines of LLVM IR, MIR and MLIR that match a query. Unlike grep,
it tells %tmp1 from %tmp1.i, and code from strings, comments, RUN lines and
CHECK lines. It can also find the checks in a test that check nothing, edit what
it finds, and fail a build when a change adds a match. The code need not be
valid.

A _PATH_ is a file, a directory, or - for standard input. Without one, llgrep
searches the current directory. A file that you name is always searched. In a
directory, llgrep searches the regular files that end in _.ll_ or _.mir_. If the
query names an MLIR operation, it searches those that end in _.mlir_ too. It
does not enter hidden directories, follow symbolic links or read ignore files.
Files are listed in the order of their paths.

Bitcode and compressed files need *-z*. Archives, object files and MLIR's
bytecode need *--pre*. Without that option such a file is an error, and the
message names a command that prints its text.

# EXAMPLES

List the lines that have the value %tmp1:

	llgrep %tmp1 test.ll

Find a chain of instructions, in IR and in MLIR:

	llgrep 'inst:"select (icmp %a, %b), %a, %b"' llvm/test++
llgrep 'inst:"arith.addf (arith.mulf), \_"' mlir/test

Find the functions that have two instructions:

	llgrep 'func(inst:freeze inst:select)'

Find the uses of an intrinsic in a directory of bitcode:

	llgrep -z --index 'uses:@llvm.fshl.\*' bitcode

Find the checks that check nothing, in tests of any language:

	llgrep --lint=all --lit clang/test

Print a diff that renames %tmp1 to %i1, %tmp2 to %i2, and so on:

	llgrep --rename='%i$1' 'refs:/%tmp(\\d+)/' test.ll

Find the pass that made a select:

	opt -O2 -print-after-all f.ll 2>&1 | llgrep --transitions inst:select -

Fail if the current branch adds an undef:

	llgrep --since=origin/main --forbid ir:undef llvm/test

# QUERIES

A query is one argument, so put it in single quotes. It is made of terms. A term
is written _field_:_value_, where the field says what kind of thing to look for.
A term without a field means refs: if it starts with % or @, and full:
otherwise. Each line that a query selects is called a row.

## Fields

*refs:*_name_
	Finds that name in code, as a whole, however it is quoted or escaped. If you
	leave out the sigil, any sigil matches. The label x: counts as %x. In MLIR,
	^blocks and #aliases are names too.

*defs:*_name_
	Finds the definition of that name.

*uses:*_name_
	Finds that name wherever it is not being defined.

*full:*_word_
	Finds that word anywhere in the file, in upper or lower case.

*code:*_tokens_
	Finds those whole tokens in code. They must be on one line.

*ir:*_tokens_
	Is like code:, but sees only IR: a .ll file, or the module in a MIR file.

*mir:*_tokens_
	Is like code:, but sees only the machine functions of MIR.

*inst:*_opcode_ or "_pattern_"
	Finds instructions, and the operations of MLIR. See *PATTERNS*.

*attr:*_attribute_
	Finds each define, declare and call that has that function attribute, either
	directly or through a group such as #0.

*check:*_text_
	Finds that text in a FileCheck directive whose prefix a RUN line enables. The
	text must not be part of a longer name.

*run:*_text_
	Finds that text in a RUN command, even one that is continued over several
	lines. The text must not be part of a longer name, but dashes may come before
	it, so run:instcombine finds -instcombine.

*comment:*_word_
	Finds that word, in upper or lower case, in any other comment.

*unused:*_name_
	Finds a definition that its function or module never uses.

*dead:*_prefix_
	Finds a directive with that prefix, if no RUN line enables the prefix.

*lint:*_rule_
	Finds what that rule reports, and lint:\* what any rule does. See *LINT RULES*.

*pass:*_name_
	Finds the banner of that pass in a compiler's log. The banner is the line that
	opens a dump, which is the code as it stood before or after the pass.

*path:*_text_
	Selects the files whose path contains that text, or matches that glob.

## Values

In a plain value, \* stands for any run of the characters of a name, and ? for
one. A "phrase" in double quotes is taken literally, except that a blank matches
any run of blanks. A /regex/ has the syntax of PCRE2. In a field of names, it
must match the whole name.

## Operators

From the tightest to the loosest, the operators are NOT, AND and OR. A space
also means AND, and parentheses group. The operators ask about a whole file:
'inst:load inst:store' lists the loads and stores of the files that have both.

func(_Q_) asks _Q_ of each function, together with its CHECK lines. line(_Q_)
asks it of each line, and dump(_Q_) of each dump in a log. has(_Q_) requires _Q_
to hold, but does not list its lines.

# PATTERNS

inst: takes an opcode, or a pattern in double quotes. A pattern is an
instruction with parts left out. Whatever you do not write, such as flags, types
and the last operands, may be anything. A commutative instruction matches with
its operands in either order.

\_
	Matches any opcode, type or operand.

*...*
	Matches any number of operands.

%a, %b, and so on
	Match any value. A name that is written twice must be the same value twice.

C, C1, and so on
	Match any numeric constant, in the same way.

(_pattern_)
	Matches the result of another instruction, as in "add (zext \_), \_".

_a_|_b_
	Matches either one. These may be opcodes, flags, types or operands.

NOT _part_
	Rules out a flag, a type, an operand or an attachment, as in "add NOT nsw".

_pattern_; _pattern_
	Matches two instructions of one function that share a value.

WHERE _condition_
	Ends a pattern with a condition, as in "and \_, C WHERE pow2(C + 1)". It has
	the operators of C, but a comparison must say whether it is unsigned or signed,
	as u< and s>= do. The functions are pow2, ctpop, ctlz, cttz, width and uses.

pick(_part_)
	Makes that part the whole match, so that it alone is coloured, counted by
	\--format=names, or edited by --replace.

A pattern may also be a declare or a define, and is then written like a call.

A name with a dot, such as arith.addi or linalg.\*, is an operation of MLIR. It
matches both the custom and the generic form. Types follow a colon, as in
"arith.addf : vector<\_>". IN asks that the operation be nested in another, as in
"memref.alloc IN scf.for".

# LINT RULES

The rules find the parts of a lit test that check nothing. Each thing that a
rule reports is called a finding.

*typo*
	A FileCheck directive or a keyword of lit is misspelled.

*dead-prefix*
	A directive has a prefix that no FileCheck command enables.

*unused-prefix*
	A command enables a prefix that no directive has.

*unchecked-function*
	In a generated test, some RUN line has no check for a function.

*tmp-clash*
	A value is named %tmpN, while [[TMPN]] stands for another value.

*undefined-attributes*
	A #N has no attribute group.

*bad-pattern*
	FileCheck would reject the directive.

*no-filecheck*
	The file has checks, but no output reaches FileCheck.

*undefined-variable*
	A check uses a variable that nothing defines.

*redefined-variable*
	A check defines a variable again where it meant to use it, so anything matches.

*leaked-variable*
	A check uses the variable of a value from an earlier function.

*bare-regex*
	A regex stands outside {{...}}, so FileCheck takes it for plain text.

*unverified*
	A comment expects a diagnostic, but it is misspelled, or no command verifies diagnostics.

*unused-allow*
	An allow comment silences nothing.

The comment *llgrep: allow* _rule_ silences that rule on the next line. With
the word *allow-file* in place of *allow*, it does so in the whole file.

# OPTIONS

Options may stand anywhere before a --, and cannot be abbreviated.

A run does one thing: it searches, edits, lists files, or runs a gate or a
suite. An option that does not go with that is an error, and the message says
what it does go with. A few such options are accepted with a note that they have
no effect: those that shape rows with --files or an edit, and those that affect
matching with --files.

## Query

*-e*, *--query*=_QUERY_
	Search for _QUERY_, which may start with a dash. If you give several, any of
	them may match.

*-f*, *--file*=_FILE_
	Search for the query on each line of _FILE_ (- for standard input). Any of them
	may match.

*--like*=_FILE_
	Search for code like that in _FILE_ (- for standard input), whatever its types.
	You can paste a function, some instructions, the output of Alive2, a diff or
	CHECK lines, in IR, MIR or MLIR. The listing opens with the inst: query that the
	code became. If nothing matches, notes show that query and the largest part of
	it that does occur.

*-i*, *--ignore-case*
	Ignore ASCII case in every term.

*--case-sensitive*
	Respect case in every term, also in full:, comment: and pass:.

*--with-checks*
	Let inst: and the fields of names and tokens also see the code in those CHECK
	lines that a RUN line enables.

*-D*, *--define*=_NAME_=_TEXT_
	Define a substitution, as a DEFINE: line would. Use it for those of lit's
	configuration, which llgrep does not read. A _NAME_ without % also stands for
	%_NAME_.

## Files

*-t*, *--type*=ll|mir|mlir
	In a directory, search the files with this ending, in place of .ll and .mir.
	You can give it more than once.

*--lit*
	Also search every text file that has a RUN line, in any language. Files that
	end in .patch, .diff or .rej are left out.

*--include*=_GLOB_
	Search the files that match _GLOB_, whatever their endings. This overrides -t
	and --lit.

*--exclude*=_GLOB_
	Skip the files and directories that match _GLOB_.

*-g*, *--glob*=_GLOB_
	Do as --include does, or as --exclude does if _GLOB_ starts with !.

*--hidden*
	Enter hidden directories.

*--follow*
	Follow symbolic links.

*--files-from*=_FILE_
	Search the files that _FILE_ (- for standard input) lists, if they would be
	searched in a directory. The list has a path on each line, or a NUL after each.

*--files*
	Print the files that would be searched. This takes no query.

*--lang*=ll|mir|mlir
	Read every file as this language. This does not change which files are searched.

*--stdin-name*=_PATH_
	Search standard input as if it were the file _PATH_. That file need not exist,
	and is never read or written. You can then leave out the operand -.

*-z*, *--search-zip*
	Also search .bc files, and files that have .gz, .xz, .zst or .bz2 after one of
	the usual endings. llgrep tells the format from the first bytes, and runs the
	system's program to unpack it. For bitcode that is llvm-dis, or else the newest
	llvm-dis-_N_ on PATH. It is an error if the program is missing or fails. Such a
	file is never edited.

*--pre*=_COMMAND_
	Give each file to _COMMAND_ on its standard input, and search what it prints.
	The command is quoted as in a shell, but runs without one, and takes the place
	of the programs of -z. It is an error if it is missing or fails. This option
	does not go with an edit, a suite or --added-in.

*--index*
	Keep an index of the directories, and read only the files that may match. The
	search itself makes and refreshes the index, which never changes a result. It
	is kept in $XDG\_CACHE\_HOME/llgrep, or else in ~/.cache/llgrep. With -z, a file
	that cannot match is not even unpacked. With --pre, no index is used.

## Output

*--format*=_FORMAT_
	Print the rows in one of these formats:

	- listing, the default, has the rows under the name of each file.
	- grep prints path:line:text.
	- vimgrep prints path:line:column:text for each match.
	- json prints a JSON object on each line.
	- github prints annotations for GitHub Actions.
	- diagnostic prints warnings as clang does.
	- sarif prints a SARIF 2.1.0 log.
	- names prints each distinct match with its count.

*-l*, *--files-with-matches*
	Print only the paths of the files that match.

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
	Cut lines to _W_ characters, keeping the matches in view. _W_ is 20 or more.

*-A*, *--after-context*=_N_
	Show _N_ lines after each row.

*-B*, *--before-context*=_N_
	Show _N_ lines before each row.

*-C*, *--context*=_N_
	Show _N_ lines before and after each row.

*-p*, *--show-function*
	Show the first line of the function that each row is in.

*-W*, *--function-context*
	Show the whole function that each row is in.

*--transitions*
	Show which pass made or removed a match, in a log such as that of
	\-print-after-all. For each function, llgrep prints only the dumps in which the
	query starts to hold (+) or stops holding (-).

*-m*, *--max-count*=_N_
	List at most _N_ rows of each file.

*-0*, *--null*
	Put NUL after each path, in place of the newline or colon.

*--color*=auto|always|never
	Say when to use colour. The default, auto, uses it on a terminal, unless
	NO\_COLOR is set or TERM is dumb.

## Gates

A gate is a search that passes or fails, for use in CI. It must not pass by
searching nothing. So it needs a _PATH_, --files-from or one of the options under
*Changes*, and a _PATH_ with no file to search is an error.

*--forbid*
	Pass if nothing matches.

*--lint*[=_RULES_]
	Pass if the lint rules find nothing. _RULES_ is a list with commas, in which
	*all* stands for every rule and a leading - takes one out: --lint=all,-typo.
	Without a list the first six rules run, and an upgrade adds nothing to what they
	find. This gate takes no query and needs no _PATH_. It prints a warning for each
	finding, and then a count for each rule. A list may follow an earlier --lint
	that has none, and then takes its place.

*--check*=_GOLDEN_
	Pass if the output equals the file _GOLDEN_, which holds the output of an
	earlier run. Otherwise print a diff. Line ends and the encoding do not matter.

*--ratchet*=_BASELINE_
	Pass if no file has more rows than the file _BASELINE_ allows it. The baseline
	holds the counts of an earlier run, with its query and the options that affect
	matching.

*--suite*=_FILE_
	Pass if every gate in _FILE_ passes. Each line of this suite holds the arguments
	of one gate, quoted as in a shell. Its paths are relative to the directory of
	_FILE_.

*--update*
	Write the golden or the baseline from what is found now, or all those of a
	suite. A file is replaced by an atomic rename, and only if it differs.

## Changes

*--since*=_REV_
	Keep only the matches that are new since the merge base of _REV_ and HEAD. A
	match is not new just because its line was edited or moved, or its file was
	renamed. Every match in an untracked file is new, and so is every match in an
	ignored file that is given as a _PATH_. This does not go with --check,
	\--ratchet or --update.

*--staged*
	Search what is staged, and keep only the matches that are new since HEAD, or
	since the merge base of --since. During a merge, a match is new only if no
	parent has it.

*--rev*=_REV_
	Search the files of the commit _REV_, without checking it out. With --since,
	keep only the matches that the commits between the two add.

*--added-in*=_PATCH_
	Keep only the lines that the unified diff _PATCH_ (- for standard input) adds.
	Beside --suite, this applies to the --forbid and --lint lines.

## Edits

An edit prints a unified diff, and changes no file unless you add --write. The
exit status is 0 if there is something to edit, and 1 if there is nothing. It is
2 after an error, or if llgrep refuses an edit as unsafe.

*--replace*=_TEXT_
	Put _TEXT_ in place of each match. In _TEXT_, $0 is the match and $$ a dollar.
	$1 or ${name} is a group of the regex, or what a wildcard took.

	With inst:, a bare opcode is replaced alone, and so is a picked part. Any other
	pattern is replaced from the opcode to the last operand. ${x} is then the value
	that %x matched, ${x.type} its type, and ${flags} the instruction's flags.

*--rename*=_NEW_
	Rename the names that the query selects to _NEW_, everywhere in their scope and
	in the CHECK lines.

*--delete*
	Remove each selected instruction, declaration, global, attribute group,
	directive or RUN command, with all its lines. A value that is still used stays.

*--fix*
	With --lint or a lint: query, repair the findings that have a fix, and list the
	others.

*--write*
	Make the edits, and print a summary in place of the diff. Each file is replaced
	by an atomic rename.

## Other

*-j*, *--threads*=_N_
	Use _N_ threads. By default, or with 0, there is one for each processor.

*--stats*
	Print the numbers of files, bytes and rows, and the time, on standard error.
	With lint rules, also say how many tests could not be fully judged, and which
	substitutions to define with -D.

*--completions*=bash|zsh|fish
	Print a completion script for that shell.

*-h*
	Print a help that fits one screen.

*--help*
	Print a longer help, which explains queries, patterns, lint rules and options.

*-V*, *--version*
	Print the version.

## For testing llgrep

These never change a result. If one does, that is a fault in llgrep.

*--no-prefilter*
	Read and test every token, with none of the shortcuts that make a search fast.

*--piece-size*=_N_
	Search large files and streams in pieces of about _N_ bytes.

## From grep and ripgrep

These spellings work too: --regexp, --exclude-dir, -R, --dereference-recursive,
\--json, --vimgrep, --silent, -Z and --colour. The options -n, -r, -w and -a,
their long names, and --no-ignore are accepted and change nothing. Others, such
as -v, -o, -E, -F, -P, -s and -L, are errors that say what to use instead. For
grep's -h, write --no-filename.

# EXIT STATUS

The status is 0 if something matches or a gate passes, and 1 if nothing matches
or a gate fails. It is 2 after any error, even if there were matches too.

# SEE ALSO

grep(1), FileCheck(1), lit(1)

The full manual is in the _docs_ directory of the source, and starts with
_guide.md_. The Debian package puts it under _/usr/share/doc/llgrep_.
