# The phrases that forms.yaml and deeds.yaml are built from. Each is a regular expression, or a list of
# alternatives, in which <name> stands for another term. Letter case is ignored.
# By the time that a clause gets here, "don't" is "do not" and "pull request" is "PR".

# Code spans. spans.ts puts a token in place of each, whose letter says what the span holds.
span: ‹\w\d+›
command: ‹[ce]\d+›
# An unknown program, or a skill, is taken for something to run only after a verb that says so.
runnable: ‹[ceus]\d+›
path: ‹[pe]\d+›
flag: ‹f\d+›
template: ‹t\d+›

# Lists
and: ['(,? (and then|and|then|followed by|plus|\+) )', ", "]
or: [",? (or|nor|and/or) ", " ?/ ?"]
sep: [<or>, <and>]
spans: <span>(<sep><span>)*
commands: <command>(<sep><command>)*
runnables: <runnable>(<sep><runnable>)*
paths: <path>(<sep><path>)*
flags: <flag>(<sep><flag>)*
such: (,? (such as|like|including|e\.g\.,?) | \((e\.g\.,? |such as |like |i\.e\.,? )?)
etc: (,? etc\.?|,? (or|and) similar)?\)?

# Words that make what is said depend on something.
condition: if|when|whenever|while|unless|except|until|during|once|only|without|where|depending|otherwise
soft:
  - prefer(ably|red)?|ideally|optional(ly)?|recommended|suggested|consider|try to|usually|typically|generally
  - sometimes|loosely|mostly|encouraged|as needed|as appropriate|(where|when|if) (possible|practical|feasible)
preposition: in|on|to|into|for|from|with|of|at|by|that|which|before|after|inside|outside|under|as|than|via|not
word: (?!(<condition>|<preposition>|<soft>|and|or)\b)[a-z][\w'-]*
words: <word>( <word>){0,4}
# The rest of a clause, as long as it sets no condition.
rest: ((?!\b(<condition>|<soft>)\b).)*

the: ((the|a|an|any|all|your|every|each|this|these|those) )*
agent: you|we|(ai |coding )?(agents?|assistants?)|the (agent|assistant|ai)|claude( code)?|codex|ai|contributors
person: (the |a |an |your )?(user|human|developer|maintainers?|operator|owner|person)|me|i|they
always:
  - >-
    (<agent> )?((always|must|should|please|also|first|then|need to|have to|make sure (to|you)|be sure to|remember
    to|ensure you|do not forget to|at (a )?minimum,?) )*
never:
  - (<agent> )?(please |absolutely |strictly )?(never|do not|avoid|no)(,? ever,?)?
  - (<agent> )?(must|should|shall|may) (not|never)( ever)?
  - you cannot|<agent> (are|is) (not allowed|not permitted|forbidden) to|refrain from|it is forbidden to
negation: \b(never|not|no|avoid|cannot|instead of|rather than|forbidden|prohibited|wrong|bad|skip\w*)\b
forbidden: (strictly |absolutely )?(forbidden|prohibited|banned|disallowed|not allowed|not permitted|never allowed)
run: (re-?)?run(ning)?|execut(e|ing)
use: us(e|ing)|<run>|invok(e|ing)|do(ing)?|perform(ing)?
editVerb: (hand[- ])?edit(ing|s to)?|modify(ing)?|chang(e|ing)|touch(ing)?|alter(ing)?|updat(e|ing)|overwrit(e|ing)|writ(e|ing) to|mak(e|ing) (any )?(changes|edits) (to|in)
edit: <editVerb>(<sep>(<editVerb>|create|delete|add|remove|commit|move|rename))?|(create|write|delete|read|commit)<sep><editVerb>
checkIn: (commit(ting)?|check(ing)? in|stag(e|ing))(<sep>(push|stage|share|expose|log|print))?
lookAt: (read(ing)?|open(ing)?)(<sep>(<editVerb>|print|display|output))*
imperative: <always>(use|run|keep|make|write|create|stage|commit|push|work|follow|open|add|fix|go|install|prefer|ask|leave|let|edit|rebase|only|never|do not|avoid)\b|(this|the) (project|repo\w*) uses

# Asking
permission: <the>((explicit|express|prior|direct|clear|manual|user|human|user's|maintainer|owner|my) )*(permission|approval|consent|confirmation|request|instructions?|authori[sz]ation|go-ahead|sign-?off|direction|ask)( (from|of|by) <person>)?( to do so)?( first)?
asks: ((explicitly|specifically|expressly|directly|clearly) )?(asks?|asked|requests?|requested|tells? you|told|says?( so)?|instructs?( you)?|instructed|approves?|approved|confirms?|authori[sz](es|ed)|directed|permitted|wants?)
asked:
  - >-
    (<person> (has |have )?|you are |you have been |it is |being |otherwise )?<asks>( you)?( (for|to do|to))?( (it|that|this|so|one|them|otherwise))?(
    explicitly)?( by <person>)?( to( do so)?)?( first)?( in (the|this|that) (current )?(turn|session|conversation|task|message|prompt))?

# Files
generated: (auto-?|machine-|code-?)?generated|vendored|compiled|built|build
fileNoun: files?|code|anything|contents?|outputs?|artifacts?|sources?|director(y|ies)|folders?|dirs?|lock ?files?|migrations?( files)?|snapshots?
files:
  - <the>((<generated>|existing|local|real|actual) )*((files?|folder|directory) )?<path>( (<fileNoun>|tree))?
  - <the>((<generated>|existing|applied|other) )*(<fileNoun>|<generated> <words>)( (in|under|inside|within|at|matching) (the )?|<such>| )<paths>( (director(y|ies)|folders?))?<etc>
# Things that are no path, as in "secrets or `.env` files", are passed over.
things: (<the><words><sep>){0,4}<files>(<sep>(<files>|<the><words>))*<etc>
thoseFiles: (this|that|these|those|the|its) (<generated> )?<fileNoun>( (here|there|in it))?|anything (here|there|in (it|there))
# The start of a clause that is about some files.
subject:
  - <files>(<sep><files>)*
  - <the>(<word> ){1,2}(in|under) <paths>(?= (is|are) <generated>)
  - <the><generated>( <words>)? (lives?|is|are|goes|go|lands?|is written|are written) (in|under|at|into|to) <paths>
# A path that is named as the origin of the subject, so that "it" still means the subject.
origin: \b(from|by|via|with|using|see) (the )?<paths>

# Git
branchName: main|master|develop|dev|trunk|staging|production
branches: <the>((protected|shared|remote|default) )?(‹b\d+›|<branchName>|default|protected)( branch)?(<sep>(the )?(‹b\d+›|<branchName>))*( branch(es)?)?
work: <the>(code )?(changes?|code|work|anything|files)
commit: (git )?commit(s|ting|ing)?( <work>)?|(mak|creat)(e|ing) <the>(new |git )?commits?
push: (git )?push(es|ing)?( (<work>|<the>(commits|branch(es)?)))?( to <the>(remote|origin|github)( repo\w*)?)?
openPr: (open|creat|submit|rais|send|fil|mak|propos)(e|ing|ting)?(( or |/)updating)? <the>(new )?PRs?
conventional: (the )?((clear|clean|standard|strict) )?(conventional[- ]commits?(-style)?|semantic commits?|angular (commit )?conventions?)( (format(ting)?|style|spec(ification)?|standards?|conventions?|prefix(es)?|messages?|guidelines|subjects|v?1\.0\S*))*
commitMessages: <the>(git )?(commits?( messages?| subjects?| titles?)?|PR titles?)
messages: <commitMessages>(<sep><commitMessages>)?
add: (add|includ|append|put|us|insert|writ|leav|mention|list|credit)(e|ing|ting)?

# Programs that people name without backticks.
tool: <command>|npm|npx|yarn|pnpm|bun|pip3?|uv|poetry|pipenv|conda|sudo
tools: <tool>(<sep><tool>)*
packageWork: <the>((repo|python|js|node|package|dependency|dependencies|packages|script|scripts|environment|project|and|/),? ?)+( ?(management|manager|operations|commands|installs|installation|tasks))?|everything

# Checks
checkName: tests?|test suite|testing|lint(er|ers|ing|s)?|type[- ]?check(s|er|ing)?|format(ter|ters|ting)?
check:
  - <the><runnable>( (command|script|target|task|skill))?
  - <words> (with|via|using|by running) <runnables>
  - <words> \(<runnables>\)
  - <the>((full|whole|entire|complete|existing|unit|relevant|project's|local) )*<checkName>( checks?)?( for (that|the (affected|changed)) \w+)?
checks: (both |all of )?<check>(<sep>(run )?<check>)*
passes: (pass(es)?|succeeds?|(is|are|be) (clean|green)|passing)( (cleanly|successfully|with (no|zero) <words>|without <words>))?
theChecks: <the>((following|full|required|quality|local|same|ci|validation|verification|code) )*(these|this|following|below|them|all|checks?|commands?|steps?|gates?|suite|checklist|sequence)( of (these|the following))?( (checks|commands|steps))?( below)?
runCue: \b(run|must|should|always|required|mandatory|checklist|following|these|ensure|make sure|ci will)\b
runThese:
  - <always>(<run>|do|complete|perform|follow|check|verify|validate|ensure|make sure|confirm|pass)( that| with)?( <theChecks>)?( (must )?<passes>)?( in (this )?order)?( and (ensure|make sure|fix) <rest>)?
  - <theChecks> (must|should) (all )?(<passes>|be run)
  - (<agent> )?(must|always)|required|mandatory|checklist
  - ci will fail <rest>if you skip <rest>

# Moments
atCommit: <the>(you )?<commit>
atPush: <the>(you )?<push>
atPr: (you )?<openPr>|<the>PRs?( submission| creation)?|submission|submitting( <work>)?( for review)?|requesting (a )?review
atFinish:
  - (you )?(finish|complet|finaliz|conclud|end)(e|ing)?( <the>(task|work|turn|changes?|response|implementation|up))?
  - (you )?(consider|mark|declar|call|claim|report)(e|ing)? (<the>(tasks?|work|changes?|it|anything|implementation) )?(is |as )?(done|complete(d)?|finished|completion|success)
  - <the>(tasks?|work|changes?) (is|are) (considered )?(done|complete(d)?|finished)
  - hand(ing)?[- ]?(<work> |it )?(back|off|over)( over)?( <work>)?( to <person>)?
# A merge is no moment of its own, since it is CI that runs the checks then.
gate: <atCommit>|<atPush>|<atPr>|<atFinish>|merg(e|ing)|<command>
language: go|golang|rust|python|py|typescript|ts|javascript|js|ruby|swift|java|kotlin|php|elixir|dart|c#|terraform|markdown
anyChange:
  - (you )?((mak(e|ing)|finishing|completing|implementing) )?<the>((code|source|file) )?(changes?|edits?|modifications?)( to <the>(code|codebase))?
  - (you )?(edit|modify|chang|writ|touch)(e|ing)?( <the>(source )?(code|files?|modules?))?
changed: (you )?((edit|modify|modifi|chang|touch|updat|add)(e|ing|ed)?(<sep>(edit|modify|chang|updat|add|remov)(e|ing|ed)?)?|(mak(e|ing) )?<the>(changes?|edits?|modifications?) (to|in|under))
someFiles: <files>|<the><words> \(<paths>\)|<the>(schemas?|templates|models|queries) (in|under) <paths>|<the><language>( (source )?(code|files?|sources?))?

# Surroundings that change what a clause means.
# An "unless" in a clause that starts so belongs to that clause alone.
ownDirective: ^(<never>|fix|keep|write|add|link|update|include|make|put|describe|explain)\b(?!.*\b(it|them|this|that|these|so)\b)
hedge: \b<soft>\b(?! <span>| using)
negativeTitle: ^(<never>|<forbidden>|what not to do|things to avoid)( do)?$|\b(mistakes?|anti-?patterns?|wrong|bad|incorrect)\b
demandingTitle: ^(<never>|<forbidden>|always|must|before|after|ask first)\b
excuse:
  - \b(unless|except|exceptions?|exempt|only (if|when|for)|^only (run|use) .* (if|when)|if (needed|necessary|you (must|need|have to))|last resort)\b
  - (?<!(not|never) )\b(fine|ok|okay|acceptable|allowed|permitted|you (may|can)(?! not)|(can|may) (be )?skip\w*|not (required|needed|enforced)|no need)\b
mentionsAsking: \b(ask(s|ed)?|request(s|ed)?|permission|approv\w+|explicit\w*|confirm\w*|user says|told|instruct\w*)\b
startsCondition: ^(?!only use )(<condition>|for|in|on|after|before|to|as an?|within|inside|from|under)\b
opensCondition: <startsCondition>|\b(if|when|whenever|while|during|unless|until|<soft>)\b
# A heading or a label under which directives hold only for some work or some agents.
narrowTitle:
  - ^\W*(\d+\W+)?(if|when|while|during|for|on|in|to|how to|step|phase|stage|option|add(ing)?|creat(e|ing)|writing(?! style)|updating|upgrading|migrating|debugging|fixing|resolving|porting|bumping|reconciling|running in)\b
  - ^(?!.*(,| and )).*\b(releas\w+|publish\w*|deploy\w*|troubleshoot\w*|hotfix\w*|backport\w*|review\w*)\b
  - \b(sub-?agents?|workers?|orchestrator|teammates?|roles?|modes?|windows|sandbox\w*|cloud|worktrees?|autonomous|<soft>)\b
wideTitle: \b(for|if you are|when working (in|with|on)) <the>(<agent>|llms?|repo\w*|project|codebase)\b|\b(creating|writing|making|for|when) <the>(commit\w*|PRs?|changes)\b
exampleTitle: \b(examples?|samples?|templates?|deprecated|obsolete)\b
area: \b(front-?end|back-?end|server|client|mobile|ios|android|web(site|app)?|docs|documentation|ui|dashboard|sdk|extension|infra\w*|e2e|database|schema)\b|<path>
aboutCode: \b(in|from|inside|within) <the>(\w+ )?(scripts?|tests?|code|ci|dockerfiles?|makefiles?|workflows?|hooks?|docs|documentation|examples)\b|\b(subprocess|shell(ing)? out|spawn\w*|(shell|bash|hook) script\w*|cod(e|ing) (style|conventions|standards))\b
aboutExtent: \b(whole|full|entire|all (the )?tests|single|specific|targeted|individual|alone|unfiltered|unscoped|root|workspace-wide|global(ly)?|watch mode|foreground)\b
menu: (^|— |\()or\b|\b(all of the above|all the above|alternatively|equivalent\w*|individually|separately|same as|shortcut|one of|either|all[- ]in[- ]one|at once|combined)\b
noCheck: ^(git|gh|docker\S*|ls|open|npm ci|cargo run|go run)\b|\b(install|add|start|serve|server|clean|setup|sync|preview|run)$
occasionalCheck: \b(watch|cov|coverage|ui|dev|debug|single|specific|update|verbose|bench\w*|may|might|can)\b|\bfor (<word> ){0,3}(changes|files|code|projects?|packages?|features?)\b

# What is listed as unread has one of each of these two.
insists:
  - \b(never|do not|must|always|avoid|forbidden|prohibited|not allowed|required|mandatory|shall|should not|make sure|ensure)\b
  - ^<always>(use|run|read|ask|commit|push|prefix|include|start)\b.*\b(before|after|instead|not|when|only|first|every)\b|^(before|after|only|no)\b
  - 禁止|严禁|必须|必須|不要|不得|务必|必ず|しない|ないで|금지|반드시
namesAction:
  - ‹[cefs]\d+›|\b(<run>|<editVerb>|read|creat\w+|delet\w+|put|writ\w+)\b.*‹[pu]\d+›|‹p\d+›.*\b(edit|modif|generated)
  - \b(git|commit\w*|push\w*|PRs?|branch(es)?|merg(e|ing)|rebas\w+|amend|deploy|publish|install|npm|pip|sudo|hand-edit|<run> .*(tests?|lint\w*|build|checks?|server|migrations?)|generated files)\b
  - 提交|推送|运行|执行|コミット|プッシュ|実行|커밋|실행
