version: "2"

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - durationcheck
    - errname
    - errorlint
    - exptostd
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilnesserr
    - noctx
    - nolintlint
    - reassign
    - revive
    - rowserrcheck
    - sqlclosecheck
    - testableexamples
    - testifylint
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    testifylint:
      # An assert on an error lets a table report all its rows.
      disable: [require-error]
  exclusions:
    presets: [std-error-handling]
    rules:
      # Tests end with their process; a context would add nothing.
      - path: _test\.go$
        linters: [noctx]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/samefind/samefind]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
