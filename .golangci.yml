version: "2"

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    # Imports point one way: cli → catalog → a game's operations → games → lab, odds.
    depguard:
      rules:
        core:
          files: ["${config-path}/lab/**", "${config-path}/odds/**"]
          list-mode: lax
          allow: [github.com/ludoprobe/ludoprobe/lab, github.com/ludoprobe/ludoprobe/odds, github.com/ludoprobe/ludoprobe/internal/fault, github.com/ludoprobe/ludoprobe/internal/components]
          deny:
            - { pkg: github.com/ludoprobe/ludoprobe, desc: the core knows no game and no front end }
        catan:
          files: ["${config-path}/games/catan/**"]
          list-mode: lax
          allow: [github.com/ludoprobe/ludoprobe/games/catan, github.com/ludoprobe/ludoprobe/lab, github.com/ludoprobe/ludoprobe/internal/fault]
          deny:
            - { pkg: github.com/ludoprobe/ludoprobe, desc: a game imports the core and no other game }
        goblins:
          files: ["${config-path}/games/goblins/**"]
          list-mode: lax
          allow: [github.com/ludoprobe/ludoprobe/games/goblins, github.com/ludoprobe/ludoprobe/lab, github.com/ludoprobe/ludoprobe/internal/fault]
          deny:
            - { pkg: github.com/ludoprobe/ludoprobe, desc: a game imports the core and no other game }
        boarding:
          files: ["${config-path}/games/boarding/**"]
          list-mode: lax
          allow: [github.com/ludoprobe/ludoprobe/games/boarding, github.com/ludoprobe/ludoprobe/lab, github.com/ludoprobe/ludoprobe/odds, github.com/ludoprobe/ludoprobe/internal/fault]
          deny:
            - { pkg: github.com/ludoprobe/ludoprobe, desc: a game imports the core and no other game }
        retreat:
          files: ["${config-path}/games/retreat/**"]
          list-mode: lax
          allow: [github.com/ludoprobe/ludoprobe/games/retreat, github.com/ludoprobe/ludoprobe/lab, github.com/ludoprobe/ludoprobe/odds, github.com/ludoprobe/ludoprobe/internal/fault]
          deny:
            - { pkg: github.com/ludoprobe/ludoprobe, desc: a game imports the core and no other game }
        nature:
          files: ["**/games/nature/**"]
          list-mode: lax
          allow: [github.com/ludoprobe/ludoprobe/games/nature, github.com/ludoprobe/ludoprobe/lab, github.com/ludoprobe/ludoprobe/internal/fault, github.com/ludoprobe/ludoprobe/internal/textfile]
          deny:
            - { pkg: github.com/ludoprobe/ludoprobe, desc: a game imports the core and no other game }
        pure:
          files: ["${config-path}/lab/**", "${config-path}/odds/**", "${config-path}/games/**", "!**/gen/**", "!$test"]
          deny:
            - { pkg: os, desc: games and the core touch no files }
            - { pkg: net, desc: games and the core use no network }
            - { pkg: time, desc: games and the core read no clock }
            - { pkg: log, desc: games and the core print nothing }
            - { pkg: math/rand$, desc: randomness comes from a lab.Seed }
        front-ends:
          files: ["${config-path}/internal/cli/**", "${config-path}/internal/cluster/*.go", "!$test"]
          deny:
            - { pkg: github.com/ludoprobe/ludoprobe/games, desc: front ends reach games through the catalog }
            - { pkg: github.com/ludoprobe/ludoprobe/internal/catalog/, desc: front ends use the catalog's list alone }
        server:
          files: ["${config-path}/internal/server/**", "!$test"]
          deny:
            - { pkg: github.com/ludoprobe/ludoprobe/internal/cli, desc: front ends know nothing of each other }
        operations:
          files: ["${config-path}/internal/catalog/**"]
          deny:
            - { pkg: github.com/ludoprobe/ludoprobe/internal/cli, desc: operations know no front end }
            - { pkg: github.com/ludoprobe/ludoprobe/internal/server, desc: operations know no front end }
        live:
          files: ["${config-path}/internal/live/**", "!$test"]
          list-mode: lax
          allow: [github.com/ludoprobe/ludoprobe/games/nature, github.com/ludoprobe/ludoprobe/internal/catalog/ecosystem/keeper, github.com/ludoprobe/ludoprobe/internal/live, github.com/ludoprobe/ludoprobe/internal/fault]
          deny:
            - { pkg: github.com/ludoprobe/ludoprobe, desc: the live world knows its game and its keeper alone }
            - { pkg: net, desc: the server carries the live world's messages }
        zones:
          files: ["${config-path}/internal/zones/**", "!$test"]
          deny:
            - { pkg: github.com/ludoprobe/ludoprobe/internal/cli, desc: the world's nodes know no front end }
            - { pkg: github.com/ludoprobe/ludoprobe/internal/server, desc: the world's nodes know no front end }
        broker:
          files: ["!${config-path}/internal/cluster/broker/**", "!$test"]
          deny:
            - { pkg: github.com/nats-io/nats-server, desc: only the broker holds the server; the rest work with any NATS }
        batches:
          files: ["${config-path}/internal/cluster/{queue,dispatch,worker}/**"]
          deny:
            - { pkg: github.com/ludoprobe/ludoprobe/internal/store, desc: storing ranges is a wrapper round any executor }
            - { pkg: github.com/ludoprobe/ludoprobe/internal/resume, desc: storing ranges is a wrapper round any executor }
        resume:
          files: ["${config-path}/internal/{resume,wire}/**"]
          deny:
            - { pkg: github.com/ludoprobe/ludoprobe/internal/cluster, desc: resuming works on one machine too }
            - { pkg: github.com/nats-io, desc: resuming works on one machine too }
        plumbing:
          files: ["${config-path}/internal/**", "!${config-path}/internal/catalog/**", "!${config-path}/internal/cli/**", "!${config-path}/internal/server/**", "!${config-path}/internal/program/**", "!${config-path}/internal/live/**", "!${config-path}/internal/zones/**", "!${config-path}/internal/cluster/*.go"]
          deny:
            - { pkg: github.com/ludoprobe/ludoprobe/games, desc: shared plumbing knows no game }
            - { pkg: github.com/ludoprobe/ludoprobe/internal/catalog, desc: shared plumbing knows no operation }
            - { pkg: github.com/ludoprobe/ludoprobe/internal/cli, desc: shared plumbing knows no front end }
  exclusions:
    rules:
      # avo is meant to be dot-imported, so that a generator reads like assembly.
      - { path: /gen/, linters: [revive], text: dot-imports }

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/ludoprobe/ludoprobe]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
