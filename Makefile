PREFIX ?= /usr/local
RELEASE := .build/release/json-explorer
DEBUG := .build/debug/json-explorer
SWIFT_SOURCES := Package.swift Sources Tests

.PHONY: run test build setup lint format embed docs clean

# Plays the tour, and leaves the prompt open when there is a terminal.
run: build
	@$(RELEASE) --echo -f Samples/tour.explore $$([ -t 0 ] && [ -t 1 ] && echo -i)

test: setup
	swift test -Xswiftc -warnings-as-errors

build: setup
	swift build -c release

setup:
	@Scripts/install-packages libedit-dev

lint:
	@Scripts/install-packages shellcheck
	swift format lint --strict --parallel --recursive $(SWIFT_SOURCES)
	shellcheck .ci/run $$(grep -l '^#!/bin/sh' Scripts/*)

format:
	swift format --in-place --parallel --recursive $(SWIFT_SOURCES)

# Run after editing a template, a sample or a lesson.
embed:
	Scripts/embed > Sources/ExplorerCore/Support/Embedded.swift

# Run after editing a command.
docs: setup
	swift build
	$(DEBUG) --generate markdown > docs/commands.md

clean:
	rm -rf .build dist
