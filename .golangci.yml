version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, misspell, nolintlint, unconvert]
  settings:
    depguard:
      # Each layer may import, of this module, only what it lists.
      rules:
        base:
          list-mode: lax
          files:
            - "**/internal/base/**"
            - "!$test"
          deny: [{pkg: example.com/takeaway, desc: &down "imports point down the table of docs/architecture.md"}]
          allow:
            - example.com/takeaway/internal/base
        sys:
          list-mode: lax
          files:
            - "**/internal/sys/**"
            - "!$test"
          deny: [{pkg: example.com/takeaway, desc: *down}]
          allow:
            - example.com/takeaway/internal/base
            - example.com/takeaway/internal/sys
        engine:
          list-mode: lax
          files:
            - "**/internal/engine/**"
            - "!$test"
          deny: [{pkg: example.com/takeaway, desc: *down}]
          allow:
            - example.com/takeaway/internal/base
            - example.com/takeaway/internal/sys
            - example.com/takeaway/internal/engine
        pattern:
          list-mode: lax
          files:
            - "**/internal/pattern/**"
            - "!$test"
          deny: [{pkg: example.com/takeaway, desc: *down}]
          allow:
            - example.com/takeaway/internal/base
            - example.com/takeaway/internal/sys
            - example.com/takeaway/internal/engine
            - example.com/takeaway/internal/pattern
        game:
          list-mode: lax
          files:
            - "**/internal/game/**"
            - "!$test"
          deny: [{pkg: example.com/takeaway, desc: *down}]
          allow:
            - example.com/takeaway/internal/base
            - example.com/takeaway/internal/sys
            - example.com/takeaway/internal/engine
            - example.com/takeaway/internal/pattern
            - example.com/takeaway/internal/game
        prove:
          list-mode: lax
          files:
            - "**/internal/prove/**"
            - "!$test"
          deny: [{pkg: example.com/takeaway, desc: *down}]
          allow:
            - example.com/takeaway/internal/base
            - example.com/takeaway/internal/engine
            - example.com/takeaway/internal/pattern$
            - example.com/takeaway/internal/game$
            - example.com/takeaway/internal/game/linear
            - example.com/takeaway/internal/prove
        checker:
          list-mode: lax
          files:
            - "**/internal/prove/proof/**"
            - "**/internal/prove/wording/**"
            - "!$test"
          deny: [{pkg: example.com/takeaway/internal/prove/learn, desc: "verify shares no code with the learner"}]
        solve:
          list-mode: lax
          files:
            - "**/internal/solve/**"
            - "!$test"
          deny: [{pkg: example.com/takeaway, desc: *down}]
          allow:
            - example.com/takeaway/internal/base
            - example.com/takeaway/internal/sys
            - example.com/takeaway/internal/engine
            - example.com/takeaway/internal/pattern
            - example.com/takeaway/internal/game
            - example.com/takeaway/internal/prove
            - example.com/takeaway/internal/solve
        contest:
          list-mode: lax
          files:
            - "**/internal/contest/**"
            - "!$test"
          deny: [{pkg: example.com/takeaway, desc: *down}]
          allow:
            - example.com/takeaway/internal/base
            - example.com/takeaway/internal/sys
            - example.com/takeaway/internal/engine/fib
            - example.com/takeaway/internal/engine/row
            - example.com/takeaway/internal/pattern
            - example.com/takeaway/internal/game
            - example.com/takeaway/internal/solve
            - example.com/takeaway/internal/contest
        survey:
          list-mode: lax
          files:
            - "**/internal/survey/**"
            - "!$test"
          deny: [{pkg: example.com/takeaway, desc: *down}]
          allow:
            - example.com/takeaway/internal/base
            - example.com/takeaway/internal/sys
            - example.com/takeaway/internal/engine
            - example.com/takeaway/internal/pattern
            - example.com/takeaway/internal/game
            - example.com/takeaway/internal/solve
            - example.com/takeaway/internal/survey
        library:
          list-mode: lax
          files:
            - "${base-path}/*.go"
            - "**/internal/bridge/**"
            - "!$test"
          deny: [{pkg: example.com/takeaway, desc: "the library is a skin on solve, and links no Starlark"}]
          allow:
            - example.com/takeaway/internal/base
            - example.com/takeaway/internal/pattern$
            - example.com/takeaway/internal/game$
            - example.com/takeaway/internal/game/notation
            - example.com/takeaway/internal/solve
            - example.com/takeaway/internal/bridge
        rulesfile:
          list-mode: lax
          files:
            - "**/rulesfile/**"
            - "!$test"
          deny: [{pkg: example.com/takeaway, desc: *down}]
          allow:
            - example.com/takeaway$
            - example.com/takeaway/internal/base
            - example.com/takeaway/internal/game
            - example.com/takeaway/internal/bridge
        prover:
          list-mode: lax
          files:
            - "${base-path}/prover/**"
            - "!$test"
          deny: [{pkg: example.com/takeaway, desc: *down}]
          allow:
            - example.com/takeaway$
            - example.com/takeaway/internal/base
            - example.com/takeaway/internal/pattern$
            - example.com/takeaway/internal/game
            - example.com/takeaway/internal/prove/proof
            - example.com/takeaway/internal/solve
            - example.com/takeaway/internal/bridge
        ui:
          list-mode: lax
          files:
            - "**/internal/ui/**"
            - "!$test"
          deny: [{pkg: example.com/takeaway, desc: "a front end asks solve, and no engine"}]
          allow:
            - example.com/takeaway/internal/base
            - example.com/takeaway/internal/sys
            - example.com/takeaway/internal/pattern
            - example.com/takeaway/internal/game
            - example.com/takeaway/internal/prove/proof
            - example.com/takeaway/internal/solve
            - example.com/takeaway/internal/contest
            - example.com/takeaway/internal/survey
            - example.com/takeaway/internal/ui
        cmd:
          list-mode: lax
          files:
            - "**/cmd/**"
            - "!$test"
          deny: [{pkg: example.com/takeaway, desc: "a main only starts a front end"}]
          allow:
            - example.com/takeaway/internal/ui
        small-judge:
          list-mode: lax
          files:
            - "**/internal/contest/founding/**"
            - "**/internal/ui/console/**"
            - "**/internal/ui/judge/**"
            - "!$test"
          deny: [{pkg: example.com/takeaway, desc: "takeaway-judge must stay small"}]
          allow:
            - example.com/takeaway/internal/base
            - example.com/takeaway/internal/engine/fib
            - example.com/takeaway/internal/engine/row
            - example.com/takeaway/internal/contest/founding
            - example.com/takeaway/internal/ui/console
        unplaced:
          list-mode: lax
          files:
            - "**/internal/**"
            - "!**/internal/base/**"
            - "!**/internal/sys/**"
            - "!**/internal/engine/**"
            - "!**/internal/pattern/**"
            - "!**/internal/game/**"
            - "!**/internal/prove/**"
            - "!**/internal/solve/**"
            - "!**/internal/contest/**"
            - "!**/internal/survey/**"
            - "!**/internal/bridge/**"
            - "!**/internal/ui/**"
            - "!**/internal/testkit/**"
            - "!$test"
          deny: [{pkg: example.com/takeaway, desc: "give a new folder its place in .golangci.yml"}]
    errcheck:
      # Buffered writers keep their first error, and Flush is checked.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    staticcheck:
      dot-import-whitelist:
        - github.com/mmcloughlin/avo/build
        - github.com/mmcloughlin/avo/operand
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
